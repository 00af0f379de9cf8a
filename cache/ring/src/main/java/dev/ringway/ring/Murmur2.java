package dev.ringway.ring;

/** Austin Appleby's MurmurHash2, with the seed that twemproxy derives from the key's length. */
final class Murmur2 {
  private static final int MULTIPLIER = 0x5bd1e995;

  private Murmur2() {}

  static int hash(byte[] key, int offset, int length) {
    int end = offset + length;
    int at = offset;
    int hash = (0xdeadbeef * length) ^ length;
    for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
      int word = Bytes.int32(key, at) * MULTIPLIER;
      hash = (hash * MULTIPLIER) ^ ((word ^ (word >>> 24)) * MULTIPLIER);
    }
    if (at < end) {
      hash = (hash ^ Bytes.int32Before(key, at, end)) * MULTIPLIER;
    }
    hash = (hash ^ (hash >>> 13)) * MULTIPLIER;
    return hash ^ (hash >>> 15);
  }
}
