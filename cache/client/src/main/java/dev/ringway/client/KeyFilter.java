package dev.ringway.client;

import java.util.function.Function;

/**
 * Knows which keys exist, so that made-up ones never reach the loader. Only misses are shown to it.
 *
 * <p>A filter lives in one process. The cache adds the keys that this process puts or invalidates.
 * A key that another process creates must be added here too, or it passes for absent whenever it is
 * not cached.
 */
public interface KeyFilter<K> {
  /** Returns false only for a key that has no value. */
  boolean mightExist(K key);

  void add(K key);

  /**
   * Returns an empty Bloom filter for keys that are strings, numbers, UUIDs or enums.
   *
   * @param falsePositives the share of absent keys that pass once it is full, such as 0.01
   */
  static <K> KeyFilter<K> bloom(int expectedKeys, double falsePositives) {
    return bloom(expectedKeys, falsePositives, ServerKeys::textOf);
  }

  /** Returns an empty Bloom filter for keys of any type. */
  static <K> KeyFilter<K> bloom(
      int expectedKeys, double falsePositives, Function<? super K, String> keyText) {
    try {
      return new BloomKeyFilter<>(expectedKeys, falsePositives, keyText);
    } catch (NoClassDefFoundError missing) {
      throw new IllegalStateException(
          "a Bloom filter needs the dependency org.apache.commons:commons-collections4, 4.5 or newer",
          missing);
    }
  }
}
