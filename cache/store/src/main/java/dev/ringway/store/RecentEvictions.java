package dev.ringway.store;

/**
 * A sample of the keys evicted lately, in constant memory.
 *
 * <p>Think of a table with {@code horizon} slots, a power of two, in which each key overwrites its
 * slot and so lasts for about that many evictions. Only the first slots exist.
 */
final class RecentEvictions {
  private static final int SLOTS = 1024;

  private final int[] marks = new int[SLOTS];

  /** How many keys each one of the sample stands for. */
  static int weight(int horizon) {
    return Math.max(1, horizon / SLOTS);
  }

  void add(long hash, int horizon) {
    int slot = slot(hash, horizon);
    if (slot < SLOTS) {
      marks[slot] = (int) hash;
    }
  }

  /** Forgets the key, and says whether it was there. */
  boolean take(long hash, int horizon) {
    int slot = slot(hash, horizon);
    if (slot >= SLOTS || marks[slot] != (int) hash) {
      return false;
    }
    marks[slot] = 0;
    return true;
  }

  private static int slot(long hash, int horizon) {
    return (int) (hash >>> 33) & (horizon - 1);
  }
}
