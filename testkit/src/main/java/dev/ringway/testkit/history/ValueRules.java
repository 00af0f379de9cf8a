package dev.ringway.testkit.history;

import dev.ringway.testkit.history.Violation.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges the values that reads saw and that a {@code cas} replaced. A value is old if, wholly
 * between its write and the read, the key was deleted, written, or seen to hold another. A miss
 * proves nothing here, since a cache may miss.
 */
final class ValueRules {
  /** Servers count whole seconds, and a move rounds once more on each side. */
  private static final double EXPIRY_SLACK_SECONDS = 3;

  private final KeyHistory key;
  private final List<Violation> found = new ArrayList<>();

  /** What shows the key's state. A wrong read is left out, or it would accuse the right ones. */
  private final List<Operation> witnesses = new ArrayList<>();

  private final Map<String, Operation> casWinners = new HashMap<>();

  private ValueRules(KeyHistory key) {
    this.key = key;
  }

  static List<Violation> check(KeyHistory key) {
    ValueRules rules = new ValueRules(key);
    key.operations().forEach(rules::judge);
    return rules.found;
  }

  private void judge(Operation operation) {
    Request request = operation.request();
    if (operation.outcome() instanceof Outcome.Found hit) {
      judgeHit(operation, hit);
    } else if (operation.outcome() instanceof Outcome.Counted left) {
      judgeExpiry(operation, left.number());
    } else if (request instanceof Request.Delete || operation.isDone()) {
      witnesses.add(operation);
      if (request instanceof Request.Cas cas) {
        judgeWin(operation, cas.expected());
      }
    }
  }

  private void judgeHit(Operation read, Outcome.Found hit) {
    Operation write = key.writeOf(hit.value());
    if (write == null || write.start() > read.end()) {
      found.add(new Violation(Kind.FOREIGN_VALUE, read, "nobody had stored that under this key"));
      return;
    }
    if (hit.flags() != null && hit.flags() != KeyHistory.itemOf(write).flags()) {
      found.add(new Violation(Kind.WRONG_FLAGS, read, "written by " + write));
    }
    replacement(write, read)
        .ifPresentOrElse(
            later -> found.add(new Violation(Kind.OLD_VALUE, read, "replaced by " + later)),
            () -> witnesses.add(read));
  }

  private void judgeWin(Operation cas, String expected) {
    Operation rival = casWinners.putIfAbsent(expected, cas);
    Optional.ofNullable(key.writeOf(expected))
        .flatMap(write -> replacement(write, cas))
        .or(() -> Optional.ofNullable(rival))
        .ifPresent(other -> found.add(new Violation(Kind.WRONG_CAS, cas, "beaten by " + other)));
  }

  private void judgeExpiry(Operation question, long secondsLeft) {
    List<Operation> candidates =
        key.writes().stream()
            .filter(write -> write.start() <= question.end())
            .filter(write -> replacement(write, question).isEmpty())
            .toList();
    if (candidates.stream().noneMatch(write -> leaves(write, question, secondsLeft))) {
      found.add(new Violation(Kind.WRONG_EXPIRY, question, "written by " + candidates));
    }
  }

  private static boolean leaves(Operation write, Operation question, long secondsLeft) {
    long given = KeyHistory.itemOf(write).seconds();
    if (given == 0 || secondsLeft == 0) {
      return given == secondsLeft;
    }
    double longestAge = (question.end() - write.start()) / 1e9;
    double shortestAge = write.isUnknown() ? 0 : (question.start() - write.end()) / 1e9;
    return secondsLeft >= given - longestAge - EXPIRY_SLACK_SECONDS
        && secondsLeft <= given - shortestAge + EXPIRY_SLACK_SECONDS;
  }

  private Optional<Operation> replacement(Operation write, Operation read) {
    String value = KeyHistory.itemOf(write).value();
    return witnesses.stream()
        .filter(witness -> write.precedes(witness) && witness.precedes(read))
        .filter(witness -> !value.equals(KeyHistory.valueAfter(witness)))
        .findFirst();
  }
}
