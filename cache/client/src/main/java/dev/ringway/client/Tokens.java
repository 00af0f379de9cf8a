package dev.ringway.client;

import java.security.SecureRandom;

/** Random numbers that no two processes share, even if they start from one snapshot or seed. */
final class Tokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private static final int RUN_BITS = 24;
  private static final long RUN_MASK = (1L << RUN_BITS) - 1;

  private Tokens() {}

  /** Never returns 0, which stands for no token. */
  static long next() {
    long token = RANDOM.nextLong();
    return token != 0 ? token : next();
  }

  /** Returns one whose last bits name a run of a server. */
  static long nextOf(String run) {
    return (next() << RUN_BITS) | Long.MIN_VALUE | bitsOf(run);
  }

  static boolean isOf(String run, long token) {
    return (token & RUN_MASK) == bitsOf(run);
  }

  private static long bitsOf(String run) {
    return run.hashCode() & RUN_MASK;
  }
}
