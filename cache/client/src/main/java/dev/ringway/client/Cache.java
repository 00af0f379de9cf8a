package dev.ringway.client;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A named cache on a ring, shared by every process that uses the name. Safe to share between
 * threads.
 *
 * <p>Once a write or an invalidation has returned, no later read in any process gives what it
 * replaced, and no load that began before it stores its result. With a {@linkplain
 * CacheBuilder#nearCache(int) near cache}, another client may give it for a moment longer.
 *
 * <p>A call that fails throws a {@link CacheException}; its async form fails its future with it. A
 * future's callbacks run on the client's own threads, never on the one that does I/O.
 */
public interface Cache<K, V> {
  String name();

  /** Returns null on a miss, for a key known to be absent, and while the key's server is down. */
  @Nullable V getIfPresent(K key);

  CompletableFuture<@Nullable V> getIfPresentAsync(K key);

  /** Like {@link #getIfPresent}, but returns null only on a miss. */
  @Nullable Cached<V> lookup(K key);

  CompletableFuture<@Nullable Cached<V>> lookupAsync(K key);

  /** Returns the keys that have a value in the cache, in the order given. */
  Map<K, V> getAllPresent(Collection<? extends K> keys);

  CompletableFuture<Map<K, V>> getAllPresentAsync(Collection<? extends K> keys);

  /**
   * Returns the key's value, or null if it has none. On a miss, one caller among all processes
   * loads it.
   *
   * <p>The loader runs on the calling thread, inside its transaction if it has one, so the cache's
   * {@code loadTimeout} cannot cut it short. What it reads is cached for everyone, so that
   * transaction must show it the latest committed data: no older snapshot, and no changes of its
   * own.
   */
  @Nullable V get(K key, Loader<K, V> loader);

  /** The loader is called on one of the client's threads. */
  CompletableFuture<@Nullable V> getAsync(K key, AsyncLoader<K, V> loader);

  /**
   * Stores the value, after the cache's {@link Writer} has, if there is one. Null stands for a key
   * that has no value.
   */
  void put(K key, @Nullable V value);

  CompletableFuture<Void> putAsync(K key, @Nullable V value);

  /** Like {@link #put(Object, Object)}, with a life in place of {@code expireAfterWrite}. */
  void put(K key, @Nullable V value, Duration life);

  CompletableFuture<Void> putAsync(K key, @Nullable V value, Duration life);

  /** Puts each value. If it fails, some may have been stored. */
  void putAll(Map<? extends K, ? extends V> values);

  CompletableFuture<Void> putAllAsync(Map<? extends K, ? extends V> values);

  /**
   * Stores the value only on a miss. Not for a cache with a writer.
   *
   * @return null if it was stored, and otherwise what the cache holds
   */
  @Nullable Cached<V> putIfAbsent(K key, @Nullable V value);

  CompletableFuture<@Nullable Cached<V>> putIfAbsentAsync(K key, @Nullable V value);

  /**
   * Stores the value only if the cache holds one that equals {@code expected}, and returns whether
   * it did. Not for a cache with a writer.
   */
  boolean compareAndSet(K key, V expected, @Nullable V value);

  CompletableFuture<Boolean> compareAndSetAsync(K key, V expected, @Nullable V value);

  /** Drops the key from the cache. Call it after a change to the database is committed. */
  void invalidate(K key);

  CompletableFuture<Void> invalidateAsync(K key);

  void invalidateAll(Collection<? extends K> keys);

  CompletableFuture<Void> invalidateAllAsync(Collection<? extends K> keys);

  /** Drops every key of this cache, in a time that does not depend on how many there are. */
  void invalidateAll();

  CompletableFuture<Void> invalidateAllAsync();

  CacheStats stats();
}
