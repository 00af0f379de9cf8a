package dev.ringway.handover;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives up on a server that has not answered for a while. Time in which the observer itself stood
 * still counts for little, so a pause of this process fails nobody. Confined to one thread.
 */
final class FailureDetector {
  private static final int LEAST_CHECKS_TO_FAIL = 4;

  private final long patienceNanos;
  private Map<String, Long> silentNanos = new HashMap<>();
  private long checkedNanos;

  FailureDetector(Duration patience) {
    patienceNanos = patience.toNanos();
  }

  void answered(String address) {
    silentNanos.put(address, 0L);
  }

  /** Returns those of the servers that have failed, and forgets all others than these. */
  Set<String> check(Collection<String> addresses, long nowNanos) {
    long passed = Math.min(nowNanos - checkedNanos, patienceNanos / LEAST_CHECKS_TO_FAIL);
    checkedNanos = nowNanos;
    Map<String, Long> next = new HashMap<>();
    for (String address : addresses) {
      Long before = silentNanos.get(address);
      next.put(address, before == null ? 0 : before + Math.max(passed, 0));
    }
    silentNanos = next;
    return next.entrySet().stream()
        .filter(silent -> silent.getValue() >= patienceNanos)
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }
}
