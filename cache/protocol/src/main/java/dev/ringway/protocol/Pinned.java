package dev.ringway.protocol;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The keys that a Ringway node never evicts. The mark is part of the key, so it stays with an item
 * that moves to another node.
 */
public final class Pinned {
  public static final String PREFIX = "rw-pinned/";

  public static final String FULL =
      "the node's memory for pinned keys, such as sessions, is full; add memory or nodes";

  private static final byte[] PREFIX_BYTES = PREFIX.getBytes(StandardCharsets.US_ASCII);

  private Pinned() {}

  public static boolean covers(byte[] key, int offset, int length) {
    int compared = Math.min(length, PREFIX_BYTES.length);
    return Arrays.equals(key, offset, offset + compared, PREFIX_BYTES, 0, PREFIX_BYTES.length);
  }
}
