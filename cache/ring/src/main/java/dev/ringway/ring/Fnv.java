package dev.ringway.ring;

/**
 * The Fowler-Noll-Vo hashes. As in twemproxy, bytes are signed and only the low 32 bits are kept.
 * Those depend only on the low 32 bits of the constants, so both widths run on ints.
 */
record Fnv(int basis, int prime) {
  static final Fnv BITS_32 = new Fnv(0x811c9dc5, 0x01000193);
  static final Fnv BITS_64 = new Fnv((int) 0xcbf29ce484222325L, (int) 0x100000001b3L);

  /** FNV-1. */
  int multiplyFirst(byte[] key, int offset, int length) {
    int hash = basis;
    for (int i = offset; i < offset + length; i++) {
      hash = (hash * prime) ^ key[i];
    }
    return hash;
  }

  /** FNV-1a. */
  int xorFirst(byte[] key, int offset, int length) {
    int hash = basis;
    for (int i = offset; i < offset + length; i++) {
      hash = (hash ^ key[i]) * prime;
    }
    return hash;
  }
}
