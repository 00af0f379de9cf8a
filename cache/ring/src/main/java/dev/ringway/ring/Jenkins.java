package dev.ringway.ring;

import static java.lang.Integer.rotateLeft;

/** Two hashes by Bob Jenkins, as twemproxy and libmemcached compute them. */
final class Jenkins {
  private static final int SEED = 13;
  private static final int BLOCK_BYTES = 12;
  private static final int[] BLOCK_ROTATIONS = {4, 6, 8, 16, 19, 4};
  private static final int[] FINAL_ROTATIONS = {14, 11, 25, 16, 4, 14, 24};

  private Jenkins() {}

  /** Bytes are signed here, unlike in the published function. */
  static int oneAtATime(byte[] key, int offset, int length) {
    int hash = 0;
    for (int i = offset; i < offset + length; i++) {
      hash += key[i];
      hash += hash << 10;
      hash ^= hash >>> 6;
    }
    hash += hash << 3;
    hash ^= hash >>> 11;
    return hash + (hash << 15);
  }

  /** lookup3's {@code hashlittle}. The three words swap roles after every round. */
  static int lookup3(byte[] key, int offset, int length) {
    int end = offset + length;
    int at = offset;
    int a = 0xdeadbeef + length + SEED;
    int b = a;
    int c = a;
    for (; end - at > BLOCK_BYTES; at += BLOCK_BYTES) {
      a += Bytes.int32(key, at);
      b += Bytes.int32(key, at + 4);
      c += Bytes.int32(key, at + 8);
      for (int rotation : BLOCK_ROTATIONS) {
        int mixed = (a - c) ^ rotateLeft(c, rotation);
        a = b;
        b += c;
        c = mixed;
      }
    }
    if (at == end) {
      return c;
    }
    return finish(
        a + Bytes.int32Before(key, at, end),
        b + Bytes.int32Before(key, at + 4, end),
        c + Bytes.int32Before(key, at + 8, end));
  }

  private static int finish(int a, int b, int c) {
    for (int rotation : FINAL_ROTATIONS) {
      int mixed = (c ^ b) - rotateLeft(b, rotation);
      c = a;
      a = b;
      b = mixed;
    }
    return b;
  }
}
