package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Dataset;
import java.util.Map;

/**
 * The servers' size and contents. Scenarios with the same setup share one set of processes.
 *
 * @param servers how many stand behind a proxy, and share the memory
 * @param environment of Ringway's launcher
 */
record Setup(
    int keys,
    Dataset data,
    int memoryMib,
    int threads,
    int servers,
    Map<String, String> environment) {
  Setup(int keys, int valueBytes, int memoryMib, int threads) {
    this(keys, new Dataset(valueBytes), memoryMib, threads, 3, Map.of());
  }

  Setup with(Dataset otherData) {
    return new Setup(keys, otherData, memoryMib, threads, servers, environment);
  }

  Setup withServers(int count) {
    return new Setup(keys, data, memoryMib, threads, count, environment);
  }

  Setup withVariable(String name, String value) {
    return new Setup(keys, data, memoryMib, threads, servers, Map.of(name, value));
  }

  int valueBytes() {
    return data.valueBytes();
  }

  /** Returns whether the items outgrow the memory. */
  boolean evicts() {
    return (long) keys * (data.keyBytes() + valueBytes()) > (long) memoryMib << 20;
  }

  boolean keepsEveryItem() {
    return !evicts() && !data.expires();
  }
}
