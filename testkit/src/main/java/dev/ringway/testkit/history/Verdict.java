package dev.ringway.testkit.history;

import dev.ringway.testkit.history.Violation.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What the checker found in a history of so many operations, earliest first. */
public record Verdict(int operations, List<Violation> violations) {
  private static final int EXAMPLES = 3;

  public long count(Kind kind) {
    return of(kind).size();
  }

  /** Returns this verdict without the violations of these kinds that a fault excuses. */
  public Verdict excusing(Set<Kind> kinds, Predicate<Operation> isExcused) {
    return new Verdict(
        operations,
        violations.stream()
            .filter(each -> !(kinds.contains(each.kind()) && isExcused.test(each.operation())))
            .toList());
  }

  /** Returns the count of each kind that occurred, with its first examples. */
  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(operations + " operations, " + violations.size() + " violations");
    for (Kind kind : Kind.values()) {
      List<Violation> found = of(kind);
      if (!found.isEmpty()) {
        text.append("\n  ").append(kind).append(": ").append(found.size());
        found.stream().limit(EXAMPLES).forEach(each -> text.append("\n    ").append(each));
      }
    }
    return text.toString();
  }

  private List<Violation> of(Kind kind) {
    return violations.stream().filter(each -> each.kind() == kind).toList();
  }
}
