package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Dataset;

/** The servers' size and contents. Scenarios with the same setup share one set of processes. */
record Setup(int keys, int valueBytes, int memoryMib, int threads) {
  Dataset data() {
    return new Dataset(valueBytes);
  }

  /** Returns whether the items outgrow the memory, so that misses are to be expected. */
  boolean evicts() {
    return (long) keys * (Dataset.KEY_BYTES + valueBytes) > (long) memoryMib << 20;
  }
}
