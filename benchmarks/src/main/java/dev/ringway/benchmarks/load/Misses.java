package dev.ringway.benchmarks.load;

/** Hears of each item that a read did not find. */
interface Misses {
  void missed(int item);
}
