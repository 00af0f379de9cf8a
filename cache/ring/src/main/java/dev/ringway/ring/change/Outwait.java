package dev.ringway.ring.change;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Proves that no lease of an earlier epoch holds any more, without knowing who has one.
 *
 * <p>The coordinator renews none once the epoch is stored. Markers renew none while more than half
 * of them show the epoch. So it is enough that those all stay in place for one and the same lease.
 */
final class Outwait {
  /** The leader waits an eighth longer than a lease, since clocks run at different rates. */
  private static final int DRIFT_DIVISOR = 8;

  private final RingState state;
  private final long waitNanos;

  /** For each server that has the marker, the last time at which it is known to have had it. */
  private final Map<String, Long> intactAt = new HashMap<>();

  private long endNanos;
  private boolean over;

  Outwait(RingState state) {
    this.state = state;
    long lease = state.cluster().lease().toNanos();
    waitNanos = lease + lease / DRIFT_DIVISOR;
  }

  /** Whether these servers outvote the markers of this epoch's voters and of the last one's. */
  static boolean isQuorum(RingState state, Predicate<String> servers) {
    return isMajority(state.members().addresses(), servers) && isMajority(state.voters(), servers);
  }

  boolean isOver() {
    return over;
  }

  boolean needsMark(String address) {
    return !intactAt.containsKey(address);
  }

  boolean needsConfirming(String address, long now) {
    return !over && !needsMark(address) && now - endNanos >= 0 && !isConfirmed(address);
  }

  void marked(String address, long now) {
    intactAt.put(address, now);
    endNanos = now + waitNanos;
  }

  void confirmed(String address, long sentNanos) {
    intactAt.put(address, sentNanos);
    over |= isQuorum(state, this::isConfirmed);
  }

  void lost(String address) {
    intactAt.remove(address);
  }

  private boolean isConfirmed(String address) {
    Long time = intactAt.get(address);
    return time != null && time - endNanos >= 0;
  }

  private static boolean isMajority(List<String> voters, Predicate<String> servers) {
    return 2 * voters.stream().filter(servers).count() > voters.size();
  }
}
