package dev.ringway.client;

import org.jspecify.annotations.Nullable;

/** Writes values to where they live, such as a database. */
@FunctionalInterface
public interface Writer<K, V> {
  /** Stores the value, or deletes the key if it is null. The change is committed on return. */
  void write(K key, @Nullable V value) throws Exception;
}
