package dev.ringway.client;

import java.time.Duration;

/**
 * Until when a client's near copies may be served. The {@link NearWatch} extends it, and readers
 * check it.
 *
 * <p>Reading the clock costs as much as a whole hit. So the watch also publishes a <i>horizon</i>,
 * a time well after its next turn up to which all is trusted, and a copy that lasts beyond it is
 * served without the clock. That is exact unless the watch is kept from running until the horizon.
 *
 * <p>Times are nanoseconds from {@link #now}, and never negative.
 */
final class NearTrust {
  /** The bound on staleness: how long one answered heartbeat vouches for a server's copies. */
  static final Duration BOUND = Duration.ofSeconds(1);

  static final Duration HEARTBEAT = Duration.ofMillis(200);

  private static final long LOOK_AHEAD_NANOS = Duration.ofMillis(700).toNanos();
  private static final long NO_HORIZON = Long.MAX_VALUE;
  private static final long ORIGIN = System.nanoTime();

  private volatile long until;
  private volatile long horizon = NO_HORIZON;

  static long now() {
    return timeOf(System.nanoTime());
  }

  static long timeOf(long nanoTime) {
    return Math.max(0, nanoTime - ORIGIN);
  }

  long horizon() {
    return horizon;
  }

  long until() {
    return until;
  }

  void set(long end, long now) {
    until = end;
    horizon = end > now + LOOK_AHEAD_NANOS ? now + LOOK_AHEAD_NANOS : NO_HORIZON;
  }
}
