package dev.ringway.client;

import java.time.Duration;

/**
 * Until when a client's near copies may be served. The {@link NearWatch} extends it, and readers
 * check it.
 *
 * <p>Reading the clock costs as much as a whole hit. So when the trust reaches well beyond the
 * watch's next turn it is <i>firm</i>, and readers leave the clock alone. That is exact unless the
 * watch is kept from running for the whole {@link #LOOK_AHEAD}.
 *
 * <p>Times are nanoseconds from {@link #now}, and never negative.
 */
final class NearTrust {
  /** The bound on staleness: how long one answered heartbeat vouches for a server's copies. */
  static final Duration BOUND = Duration.ofSeconds(1);

  static final Duration HEARTBEAT = Duration.ofMillis(200);
  static final Duration LOOK_AHEAD = Duration.ofMillis(700);

  private static final long ORIGIN = System.nanoTime();

  private volatile long until;
  private volatile boolean isFirm;

  static long now() {
    return timeOf(System.nanoTime());
  }

  static long timeOf(long nanoTime) {
    return Math.max(0, nanoTime - ORIGIN);
  }

  boolean holds() {
    return isFirm || now() < until;
  }

  /**
   * Replaces the trust.
   *
   * @param end up to when no change can have gone unheard for longer than the bound
   * @param horizon up to when every copy that expires has been made to check the clock
   */
  void set(long end, long horizon) {
    until = Math.min(end, horizon);
    isFirm = end > horizon;
  }
}
