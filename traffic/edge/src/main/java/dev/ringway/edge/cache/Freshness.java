package dev.ringway.edge.cache;

import java.nio.ByteBuffer;

/**
 * All that decides whether a stored response may be used, worked out once, when it arrives.
 *
 * @param bornAt the moment, in epoch milliseconds, at which its age was 0
 * @param lifetime in seconds, as are the two spans of RFC 5861 that follow it
 * @param flags a sum of this class's constants
 */
record Freshness(long bornAt, int lifetime, int whileRevalidating, int ifError, int flags) {
  static final int BYTES = Long.BYTES + 4 * Integer.BYTES;

  /** The origin said in so many words that a shared cache may give it to anyone. */
  static final int PUBLIC = 1;

  /** The origin stated no lifetime. */
  static final int GUESSED = 2;

  /** Once stale, it may be used only within the spans that the origin stated. */
  static final int NO_LENIENCY = 4;

  static final int IMMUTABLE = 8;
  static final int HAS_VALIDATOR = 16;

  static Freshness read(ByteBuffer in) {
    return new Freshness(in.getLong(), in.getInt(), in.getInt(), in.getInt(), in.getInt());
  }

  void write(ByteBuffer out) {
    out.putLong(bornAt).putInt(lifetime).putInt(whileRevalidating).putInt(ifError).putInt(flags);
  }

  boolean is(int flag) {
    return (flags & flag) != 0;
  }

  /** In whole seconds. */
  long age(long now) {
    return Math.max(0, now - bornAt) / 1000;
  }

  /** Seconds until it is stale; 0 or less once it is. */
  long remaining(long now) {
    return lifetime - age(now);
  }

  boolean isFresh(long now) {
    return remaining(now) > 0;
  }

  /** Whether it is fresh, or may be served while it is refreshed. */
  boolean isServable(long now) {
    return remaining(now) + whileRevalidating > 0;
  }

  boolean coversError(long now) {
    return remaining(now) + ifError > 0;
  }

  /** Whether it may be used, by the cache's or the client's own choice, so long past its life. */
  boolean tolerates(long staleSeconds, long now) {
    return !is(NO_LENIENCY) && remaining(now) + staleSeconds > 0;
  }

  /** From this moment on nothing could be done with it, unless it has a validator. */
  long uselessAt(long leniencySeconds) {
    long leniency = is(NO_LENIENCY) ? 0 : leniencySeconds;
    return bornAt + 1000 * (lifetime + Math.max(leniency, Math.max(whileRevalidating, ifError)));
  }
}
