package dev.ringway.store;

/**
 * Lets an expiry take four bytes and stay exact, however the clock moves.
 *
 * <p>The window is 2^32 ms (49 days) long, so the low 32 bits of a time name one moment in it. Its
 * start moves up only to a time before which no item expires. A time outside takes eight bytes.
 */
final class ExpiryWindow {
  private long start;

  boolean holds(long time) {
    return time >= start && (time - start) >>> Integer.SIZE == 0;
  }

  long timeOf(int lowBits) {
    return start + Integer.toUnsignedLong(lowBits - (int) start);
  }

  /** The {@link Header} bits of an item that expires then. */
  long headerBits(long expiresAt) {
    if (expiresAt == Store.NEVER) {
      return 0;
    }
    return holds(expiresAt) ? Header.EXPIRY : Header.EXPIRY | Header.LONG_EXPIRY;
  }

  void advanceTo(long time) {
    start = Math.max(start, time);
  }
}
