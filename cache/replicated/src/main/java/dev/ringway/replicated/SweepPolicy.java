package dev.ringway.replicated;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;

/**
 * Says when expired entries may be removed. A merge cannot tell that from a delete, so it would
 * drop an entry that the other side of a partition has kept alive. Hence none is removed while a
 * member is missing, or may be missing without our knowing yet.
 */
final class SweepPolicy {
  /** Counted in ticks and not by the clock, which runs on while a process is paused. */
  static final int DELAY_TICKS = 30;

  static final Duration LONGEST_ABSENCE = Duration.ofDays(1);

  private final Queue<Long> ticks = new ArrayDeque<>();
  private final Map<String, Long> missingSince = new HashMap<>();

  void membersChanged(List<String> before, List<String> after, long now) {
    before.forEach(address -> missingSince.put(address, now));
    after.forEach(missingSince::remove);
  }

  /** Returns the time by which an entry must have expired to be removed now, if any may be. */
  OptionalLong tick(long now) {
    missingSince.values().removeIf(since -> now - since > LONGEST_ABSENCE.toMillis());
    ticks.add(now);
    if (ticks.size() <= DELAY_TICKS) {
      return OptionalLong.empty();
    }
    long earlier = ticks.remove();
    return missingSince.isEmpty() ? OptionalLong.of(earlier) : OptionalLong.empty();
  }
}
