package dev.ringway.client;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cache that loads what it lacks. Its loader runs on the client's threads, so every call ends
 * within the cache's {@code loadTimeout}.
 */
public interface LoadingCache<K, V> extends Cache<K, V> {
  /** Returns the key's value, or null if it has none. */
  @Nullable V get(K key);

  CompletableFuture<@Nullable V> getAsync(K key);

  /** Returns the keys that have a value, in the order given. Missing ones are loaded together. */
  Map<K, V> getAll(Collection<? extends K> keys);

  CompletableFuture<Map<K, V>> getAllAsync(Collection<? extends K> keys);

  /**
   * Begins to load those of the keys that are not cached, in the background. The client is not
   * {@linkplain RingwayClient#isReady ready} until that has ended. The stream is closed at the end.
   */
  WarmUp warmUp(Stream<? extends K> keys, int keysPerSecond);

  default WarmUp warmUp(Collection<? extends K> keys, int keysPerSecond) {
    return warmUp(List.copyOf(keys).stream(), keysPerSecond);
  }
}
