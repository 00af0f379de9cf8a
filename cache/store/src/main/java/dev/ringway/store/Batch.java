package dev.ringway.store;

/** Items whose index entries are about to change, gathered so that their cache misses overlap. */
final class Batch {
  private static final int CAPACITY = 32;

  private final Items items;
  private final int[] addresses = new int[CAPACITY];
  private final int[] buckets = new int[CAPACITY];
  private final long[] hashes = new long[CAPACITY];
  private int count;

  @SuppressWarnings("UnusedVariable") // Keeps the loads that prefetch from being optimised away.
  private int touched;

  Batch(Items items) {
    this.items = items;
  }

  /** Returns true if the batch is now full. */
  boolean add(Item item) {
    long hash = items.hashOf(item);
    addresses[count] = item.address();
    hashes[count] = hash;
    buckets[count] = items.index.home(hash);
    return ++count == CAPACITY;
  }

  /** Touches the items' buckets and returns their number. The next add starts a new batch. */
  int prefetch() {
    int size = count;
    int sum = 0;
    for (int i = 0; i < size; i++) {
      sum += items.pages.touch(buckets[i]);
    }
    touched = sum;
    count = 0;
    return size;
  }

  int address(int position) {
    return addresses[position];
  }

  long hash(int position) {
    return hashes[position];
  }
}
