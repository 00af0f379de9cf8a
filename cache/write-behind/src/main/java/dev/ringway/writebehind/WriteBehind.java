package dev.ringway.writebehind;

import dev.ringway.client.LoadingCache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.Messaging;

/**
 * A cache whose puts return once a broker holds them, and reach the database in batches.
 *
 * <p>A value is readable at once. If the cache loses it before the database has it, a load waits
 * for the write, and fails rather than give the row that it replaces.
 */
public final class WriteBehind<K, V> implements AutoCloseable {
  private final LoadingCache<K, V> cache;
  private final Runnable stopDraining;

  WriteBehind(LoadingCache<K, V> cache, Runnable stopDraining) {
    this.cache = cache;
    this.stopDraining = stopDraining;
  }

  /**
   * Begins a cache. Every process that reads or writes it must build it this way.
   *
   * @param name up to 93 ASCII letters, digits, hyphens and underscores; the queue is {@code
   *     NAME-writes}
   * @param keys must give equal keys the same bytes, in every process
   */
  public static <K, V> WriteBehindBuilder<K, V> builder(
      RingwayClient client, Messaging messaging, String name, Codec<K> keys, Codec<V> values) {
    return new WriteBehindBuilder<>(client, messaging, name, keys, values);
  }

  /** Its {@code put} writes behind, and {@code put(key, null)} deletes. */
  public LoadingCache<K, V> cache() {
    return cache;
  }

  /** Ends the batches under way, and leaves the other writes in the queue. */
  @Override
  public void close() {
    stopDraining.run();
  }
}
