package dev.ringway.client;

import java.security.SecureRandom;

/** Random numbers that no two processes share, even if they start from one snapshot or seed. */
final class Tokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Tokens() {}

  /** Never returns 0, which stands for no token. */
  static long next() {
    long token = RANDOM.nextLong();
    return token != 0 ? token : next();
  }
}
