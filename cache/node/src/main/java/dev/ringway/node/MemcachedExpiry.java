package dev.ringway.node;

import dev.ringway.store.Store;

/** How memcached's commands state an expiry. */
final class MemcachedExpiry {
  /** A larger expiry is a Unix time. */
  private static final long MAX_RELATIVE_SECONDS = 30 * 24 * 60 * 60;

  private static final long LONG_AGO = -1;
  private static final long NONE = -1;

  private MemcachedExpiry() {}

  /** The Unix milliseconds that a request's expiry stands for, or {@link Store#NEVER}. */
  static long read(long seconds, long now) {
    if (seconds <= 0) {
      return seconds == 0 ? Store.NEVER : LONG_AGO;
    }
    return seconds <= MAX_RELATIVE_SECONDS
        ? now + seconds * 1000
        : Math.min(seconds, Long.MAX_VALUE / 1000) * 1000;
  }

  /** Rounded up, since 0 for a live item would mean "never" if it were sent back. */
  static long secondsLeft(long expiresAt, long now) {
    return expiresAt == Store.NEVER ? NONE : Math.max(0, -Math.floorDiv(now - expiresAt, 1000));
  }

  static long unixSeconds(long expiresAt) {
    return expiresAt == Store.NEVER ? NONE : expiresAt / 1000;
  }
}
