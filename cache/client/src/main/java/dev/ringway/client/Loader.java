package dev.ringway.client;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values from where they live, such as a database. */
@FunctionalInterface
public interface Loader<K, V> {
  /** Returns the key's value, or null if it has none. */
  @Nullable V load(K key) throws Exception;

  /**
   * Returns the values of those keys that have one. Unless it is overridden, a cache calls {@link
   * #load} instead, for a few keys at a time.
   */
  default Map<K, V> loadAll(Set<K> keys) throws Exception {
    Map<K, V> values = new HashMap<>();
    for (K key : keys) {
      V value = load(key);
      if (value != null) {
        values.put(key, value);
      }
    }
    return values;
  }

  /** Makes a loader of a query for many keys. */
  static <K, V> Loader<K, V> bulk(Bulk<K, V> query) {
    return new Loader<>() {
      @Override
      public @Nullable V load(K key) throws Exception {
        return query.loadAll(Set.of(key)).get(key);
      }

      @Override
      public Map<K, V> loadAll(Set<K> keys) throws Exception {
        return query.loadAll(keys);
      }
    };
  }

  /** A query for many keys. Those that it leaves out have no value. */
  @FunctionalInterface
  interface Bulk<K, V> {
    Map<K, V> loadAll(Set<K> keys) throws Exception;
  }
}
