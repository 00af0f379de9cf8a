package dev.ringway.testkit.history;

import static java.util.Comparator.comparingLong;

import dev.ringway.testkit.history.Violation.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Runs the {@link Checker} over a history without end, in bounded memory.
 *
 * <ul>
 *   <li>An operation is judged once, when all that overlap it have been recorded.
 *   <li>It is forgotten once it is judged and a later write has replaced whatever it did. A read of
 *       a forgotten value is therefore old, however long ago that was written.
 *   <li>A failed write may take effect for {@link #LATEST_EFFECT}, and is remembered that long.
 * </ul>
 *
 * <p>Any thread may record. One thread judges.
 */
final class RollingChecker {
  /** Longer than any pause, and than the two minutes between TCP's slowest retransmissions. */
  static final Duration LATEST_EFFECT = Duration.ofMinutes(3);

  /** A failed server takes keys with it, so misses and winning adds prove nothing. */
  private static final Set<Kind> INEXCUSABLE =
      EnumSet.of(Kind.OLD_VALUE, Kind.FOREIGN_VALUE, Kind.WRONG_FLAGS, Kind.WRONG_CAS);

  private final Freshness freshness;
  private final Queue<Operation> recorded = new ConcurrentLinkedQueue<>();
  private final Map<String, List<Operation>> byKey = new HashMap<>();
  private final Map<String, Long> judgedBefore = new HashMap<>();

  RollingChecker(Freshness freshness) {
    this.freshness = freshness;
  }

  void record(Operation operation) {
    recorded.add(operation);
  }

  /**
   * Judges what can be judged by now.
   *
   * @param completeBefore every operation that started before this time has been recorded
   */
  List<Offence> judge(long completeBefore) {
    for (Operation next = recorded.poll(); next != null; next = recorded.poll()) {
      byKey.computeIfAbsent(next.key(), key -> new ArrayList<>()).add(next);
    }
    List<Offence> found = new ArrayList<>();
    byKey.forEach(
        (key, history) -> {
          history.sort(comparingLong(Operation::start));
          long until =
              history.stream()
                  .filter(each -> each.end() >= completeBefore)
                  .mapToLong(Operation::start)
                  .reduce(completeBefore, Math::min);
          found.addAll(judge(history, judgedBefore.getOrDefault(key, 0L), until));
          judgedBefore.put(key, until);
          forget(history, until - freshness.lag().toNanos());
        });
    return found;
  }

  int remembered() {
    return byKey.values().stream().mapToInt(List::size).sum();
  }

  private List<Offence> judge(List<Operation> history, long from, long until) {
    List<Operation> due =
        history.stream().filter(each -> each.start() >= from && each.start() < until).toList();
    if (due.isEmpty()) {
      return List.of();
    }
    long now = history.stream().mapToLong(Operation::end).max().orElseThrow();
    List<Operation> stretched = history.stream().map(each -> freshness.stretch(each, now)).toList();
    List<Offence> found = new ArrayList<>();
    for (Violation violation : Checker.check(stretched).violations()) {
      if (INEXCUSABLE.contains(violation.kind())) {
        due.stream()
            .filter(each -> each.door().equals(violation.operation().door()))
            .filter(each -> freshness.stretch(each, now).start() == violation.operation().start())
            .findAny()
            .ifPresent(
                culprit -> found.add(new Offence(blame(culprit, violation), List.copyOf(history))));
      }
    }
    for (Operation each : due) {
      if (each.request() instanceof Request.Cas cas
          && each.isDone()
          && isForgotten(cas.expected(), history)) {
        Violation violation = new Violation(Kind.WRONG_CAS, each, "that value was replaced before");
        found.add(new Offence(violation, List.copyOf(history)));
      }
    }
    return found;
  }

  private static boolean isForgotten(String value, List<Operation> history) {
    return history.stream()
        .noneMatch(
            each ->
                each.request() instanceof Request.Write write
                    && write.item().value().equals(value));
  }

  private static Violation blame(Operation culprit, Violation violation) {
    boolean isOwn =
        violation.kind() == Kind.FOREIGN_VALUE
            && culprit.outcome() instanceof Outcome.Found hit
            && Mix.isValueOf(culprit.key(), hit.value());
    return isOwn
        ? new Violation(Kind.OLD_VALUE, culprit, "no write that could still count stored that")
        : new Violation(violation.kind(), culprit, violation.evidence());
  }

  /** Drops what no operation that takes effect from the given time on can be judged by. */
  private static void forget(List<Operation> history, long horizon) {
    long lastWrite =
        history.stream()
            .filter(each -> each.request() instanceof Request.Write && each.isDone())
            .filter(each -> each.end() < horizon)
            .mapToLong(Operation::start)
            .reduce(0, Math::max);
    history.removeIf(
        each ->
            each.request() instanceof Request.Get
                ? each.end() < (each.outcome() instanceof Outcome.Found ? lastWrite : horizon)
                : each.end() + (each.isUnknown() ? LATEST_EFFECT.toNanos() : 0) < lastWrite);
  }
}
