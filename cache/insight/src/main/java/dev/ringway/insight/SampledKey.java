package dev.ringway.insight;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/**
 * A key that may be shown, of bounded size.
 *
 * @param start its first bytes, one in each character
 * @param hash of all of it and its database
 * @param server the name or address of its owner
 */
public record SampledKey(String start, int length, int hash, String server) {
  static final int KEPT_BYTES = 220;

  private static final Hasher64 HASHER = Hashing.komihash5_0();

  public static SampledKey of(byte[] bytes, int offset, int length, int database, String server) {
    return new SampledKey(
        new String(bytes, offset, Math.min(length, KEPT_BYTES), ISO_8859_1),
        length,
        hashOf(bytes, offset, length, database),
        server);
  }

  public static int hashOf(byte[] bytes, int offset, int length, int database) {
    return HASHER.hashBytesToInt(bytes, offset, length) + database;
  }

  /** Leaves the key out, which may be a secret. */
  @Override
  public String toString() {
    return "a key of " + length + " bytes on " + server;
  }
}
