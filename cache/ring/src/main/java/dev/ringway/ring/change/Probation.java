package dev.ringway.ring.change;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How long a server must answer without a break before it rejoins. The time doubles with each
 * rejoin, so a flapping server does not keep the ring churning, and a long calm resets it.
 */
final class Probation {
  private static final int MOST_DOUBLINGS = 6;

  private final long firstNanos;
  private final Map<String, Long> answeringSince = new HashMap<>();
  private final Map<String, Integer> rejoins = new HashMap<>();

  Probation(Duration first) {
    firstNanos = first.toNanos();
  }

  void observe(List<String> addresses, Set<String> failed, long now) {
    Set<String> known = Set.copyOf(addresses);
    rejoins.keySet().retainAll(known);
    answeringSince.keySet().retainAll(known);
    for (String address : addresses) {
      if (failed.contains(address)) {
        answeringSince.remove(address);
      } else if (now - answeringSince.computeIfAbsent(address, unused -> now)
          > firstNanos << (MOST_DOUBLINGS + 1)) {
        rejoins.remove(address);
      }
    }
  }

  boolean isOver(String address, long now) {
    Long since = answeringSince.get(address);
    int doublings = Math.min(rejoins.getOrDefault(address, 0), MOST_DOUBLINGS);
    return since != null && now - since >= firstNanos << doublings;
  }

  void rejoining(String address) {
    rejoins.merge(address, 1, Integer::sum);
  }
}
