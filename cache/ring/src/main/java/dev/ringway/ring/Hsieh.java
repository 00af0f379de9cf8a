package dev.ringway.ring;

/** Paul Hsieh's SuperFastHash. twemproxy starts it from zero, not from the length. */
final class Hsieh {
  private Hsieh() {}

  static int hash(byte[] key, int offset, int length) {
    int end = offset + length;
    int at = offset;
    int hash = 0;
    for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
      int word = Bytes.int32(key, at);
      hash += word & 0xffff;
      hash ^= (hash << 16) ^ ((word >>> 16) << 11);
      hash += hash >>> 11;
    }
    hash += Bytes.int32Before(key, at, end) & 0xffff;
    hash =
        switch (end - at) {
          case 3 -> stir(hash ^ (hash << 16) ^ (key[at + 2] << 18), 11); // This one byte is signed.
          case 2 -> stir(hash ^ (hash << 11), 17);
          case 1 -> stir(hash ^ (hash << 10), 1);
          default -> hash;
        };
    hash = stir(hash ^ (hash << 3), 5);
    hash = stir(hash ^ (hash << 4), 17);
    return stir(hash ^ (hash << 25), 6);
  }

  private static int stir(int hash, int shift) {
    return hash + (hash >>> shift);
  }
}
