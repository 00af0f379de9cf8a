package dev.ringway.store;

/**
 * What a cursor's prefetches saw, so that a seek can go straight to the item.
 *
 * <p>A hint is the address of an index entry and the item address that was in it. It may be stale,
 * torn or another key's, so {@link Index#findHinted} checks all of it under the lock. The checks do
 * not wait for each other as the steps of a search do, and that is the gain.
 */
final class Hints {
  private static final int SLOTS = 1024;

  private final long[] hints = new long[SLOTS];

  static int entryAddress(long hint) {
    return (int) (hint >>> Integer.SIZE);
  }

  static int itemAddress(long hint) {
    return (int) hint;
  }

  void put(long hash, int entryAddress, int itemAddress) {
    hints[slot(hash)] = (long) entryAddress << Integer.SIZE | Integer.toUnsignedLong(itemAddress);
  }

  long get(long hash) {
    return hints[slot(hash)];
  }

  private static int slot(long hash) {
    return (int) hash & (SLOTS - 1);
  }
}
