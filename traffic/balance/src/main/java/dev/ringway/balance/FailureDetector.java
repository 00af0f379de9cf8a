package dev.ringway.balance;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives up on a backend that has not answered for a while. Time in which the observer itself stood
 * still counts for little, so a pause of this process fails nobody. Confined to one thread.
 */
public final class FailureDetector<B> {
  private static final int LEAST_CHECKS_TO_FAIL = 4;

  private final long patienceNanos;
  private Map<B, Long> silentNanos = new HashMap<>();
  private long checkedNanos;

  public FailureDetector(Duration patience) {
    patienceNanos = patience.toNanos();
  }

  public void answered(B backend) {
    silentNanos.put(backend, 0L);
  }

  /** Returns those of the backends that have failed, and forgets all others than these. */
  public Set<B> check(Collection<B> backends, long nowNanos) {
    long passed = Math.min(nowNanos - checkedNanos, patienceNanos / LEAST_CHECKS_TO_FAIL);
    checkedNanos = nowNanos;
    Map<B, Long> next = new HashMap<>();
    for (B backend : backends) {
      Long before = silentNanos.get(backend);
      next.put(backend, before == null ? 0 : before + Math.max(passed, 0));
    }
    silentNanos = next;
    return next.entrySet().stream()
        .filter(silent -> silent.getValue() >= patienceNanos)
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }
}
