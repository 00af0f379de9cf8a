package dev.ringway.node;

import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * What tells one start of a node from every other.
 *
 * @param id 40 hex digits, like Redis's {@code run_id}
 */
record Run(String id, long tokenSalt) {
  private static final int ID_BYTES = 20;

  /** Above every version of an item, so that no token is 0. */
  private static final long ALWAYS_SET = 1L << 62;

  static Run random() {
    SecureRandom random = new SecureRandom();
    byte[] id = new byte[ID_BYTES];
    random.nextBytes(id);
    // The top bit stays clear, since some clients read a token as a signed number.
    return new Run(HexFormat.of().formatHex(id), random.nextLong() >>> 3 | ALWAYS_SET);
  }

  /** The CAS token for this version of an item. As in memcached, a later one is larger. */
  long token(long version) {
    return version + tokenSalt;
  }

  long version(long token) {
    return token - tokenSalt;
  }
}
