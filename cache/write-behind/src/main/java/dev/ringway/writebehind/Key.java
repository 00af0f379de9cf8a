package dev.ringway.writebehind;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * An encoded key.
 *
 * @param text its bytes, one to a character, which is its name in the cache
 * @param digest its name in the table of versions
 * @param hash its name in a ledger
 */
record Key(String text, String digest, long hash, int bucket) {
  static final int BUCKETS = 256;

  static Key of(byte[] bytes) {
    byte[] sha = sha256(bytes);
    return new Key(
        textOf(bytes),
        HexFormat.of().formatHex(sha, 0, 16),
        ByteBuffer.wrap(sha).getLong(),
        Byte.toUnsignedInt(sha[Long.BYTES]));
  }

  static String textOf(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
