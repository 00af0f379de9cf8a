package dev.ringway.testkit.history;

import dev.ringway.testkit.history.Violation.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Judges a key that was set to 0 and is then only incremented and read. Each number seen counts at
 * least the increments acknowledged before, and at most those sent, and no two increments get the
 * same. Without failures, that leaves one value for a final read.
 */
final class CounterRules {
  private final List<Operation> increments;
  private final Map<Long, Operation> givenTo = new HashMap<>();
  private final List<Violation> found = new ArrayList<>();

  private CounterRules(List<Operation> operations) {
    increments =
        operations.stream()
            .filter(each -> each.request() instanceof Request.Increment)
            .filter(each -> !(each.outcome() instanceof Outcome.Absent))
            .toList();
  }

  static List<Violation> check(List<Operation> operations) {
    CounterRules rules = new CounterRules(operations);
    operations.forEach(rules::judge);
    return rules.found;
  }

  private void judge(Operation operation) {
    if (operation.outcome() instanceof Outcome.Absent) {
      found.add(new Violation(Kind.LOST_KEY, operation, "a counter is never deleted"));
    } else if (operation.outcome() instanceof Outcome.Found hit) {
      if (hit.value().matches("\\d{1,18}")) {
        judgeBounds(operation, Long.parseLong(hit.value()), 0);
      } else {
        found.add(new Violation(Kind.FOREIGN_VALUE, operation, "the key is a counter"));
      }
    } else if (operation.request() instanceof Request.Increment
        && operation.outcome() instanceof Outcome.Counted counted) {
      Operation twin = givenTo.putIfAbsent(counted.number(), operation);
      if (twin == null) {
        judgeBounds(operation, counted.number(), 1);
      } else {
        found.add(new Violation(Kind.WRONG_COUNT, operation, "the same number as " + twin));
      }
    }
  }

  private void judgeBounds(Operation operation, long number, int own) {
    long least = own + increments.stream().filter(each -> each.precedes(operation)).count();
    long most = increments.stream().filter(each -> !operation.precedes(each)).count();
    if (number < least || number > most) {
      found.add(new Violation(Kind.WRONG_COUNT, operation, "expected " + least + " to " + most));
    }
  }
}
