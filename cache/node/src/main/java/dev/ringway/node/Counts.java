package dev.ringway.node;

/** One thread's counts. It writes them without locks, so a reader may see them a moment late. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each number.
final class Counts {
  private final long[] totals = new long[Count.values().length];

  void add(Count count) {
    add(count, 1);
  }

  void add(Count count, long amount) {
    totals[count.ordinal()] += amount;
  }

  /** Counts a hit or a miss, and says which. */
  boolean add(boolean isHit, Count hits, Count misses) {
    add(isHit ? hits : misses);
    return isHit;
  }

  long get(Count count) {
    return totals[count.ordinal()];
  }
}
