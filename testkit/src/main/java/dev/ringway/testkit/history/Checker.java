package dev.ringway.testkit.history;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.ringway.testkit.history.Violation.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Judges a history, key by key. It reports only what no order of the overlapping operations can
 * explain, so a correct server is never accused. Every key must be absent when the history begins.
 * The time taken grows with the square of one key's operations, which suits up to some thousands.
 */
public final class Checker {
  private Checker() {}

  public static Verdict check(List<Operation> history) {
    List<Violation> found = new ArrayList<>();
    for (Operation operation : history) {
      if (operation.outcome() instanceof Outcome.Failed) {
        found.add(new Violation(Kind.FAILED_REQUEST, operation, "its outcome is unknown"));
      } else if (operation.outcome() instanceof Outcome.Unfitting) {
        found.add(new Violation(Kind.FOREIGN_VALUE, operation, "that answers another request"));
      }
    }
    history.stream()
        .sorted(comparingLong(Operation::start))
        .collect(groupingBy(Operation::key))
        .values()
        .forEach(ofOneKey -> found.addAll(checkKey(ofOneKey)));
    found.sort(comparingLong(violation -> violation.operation().start()));
    return new Verdict(history.size(), List.copyOf(found));
  }

  private static List<Violation> checkKey(List<Operation> operations) {
    if (operations.stream().anyMatch(each -> each.request() instanceof Request.Increment)) {
      return CounterRules.check(operations);
    }
    KeyHistory key = new KeyHistory(operations);
    List<Violation> found = new ArrayList<>(ValueRules.check(key));
    found.addAll(PresenceRules.check(key));
    return found;
  }
}
