package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A cache: the blocking and the async form of each call, over the pieces that do the work. */
class RemoteCache<K, V> implements Cache<K, V> {
  final CacheParts<K, V> parts;
  final Reads<K, V> reads;

  private final Writes<K, V> writes;
  private final ConditionalWrites<K, V> conditional;
  private final @Nullable WriteThrough<K, V> through;
  private final Duration defaultLife;

  RemoteCache(CacheParts<K, V> parts) {
    this.parts = parts;
    reads = new Reads<>(parts);
    writes = new Writes<>(parts);
    conditional = new ConditionalWrites<>(parts, writes);
    Writer<? super K, V> writer = parts.settings().writer();
    through = writer == null ? null : new WriteThrough<>(parts, writes, writer);
    defaultLife = parts.settings().lifetimes().value();
  }

  static <V> @Nullable V valueOf(@Nullable Cached<V> cached) {
    return cached == null ? null : cached.value();
  }

  @Override
  public String name() {
    return parts.settings().name();
  }

  @Override
  public @Nullable V getIfPresent(K key) {
    V near = reads.nearValue(key);
    return near != null ? near : valueOf(lookup(key));
  }

  @Override
  public CompletableFuture<@Nullable V> getIfPresentAsync(K key) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return completedFuture(copy.value());
    }
    Read<K> read = reads.begin(key);
    return reads.<@Nullable V>submit(() -> valueOf(reads.present(read)), read);
  }

  @Override
  public @Nullable Cached<V> lookup(K key) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return copy;
    }
    Read<K> read = reads.begin(key);
    reads.call(read);
    return reads.present(read);
  }

  @Override
  public CompletableFuture<@Nullable Cached<V>> lookupAsync(K key) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return completedFuture(copy);
    }
    Read<K> read = reads.begin(key);
    return reads.<@Nullable Cached<V>>submit(() -> reads.present(read), read);
  }

  @Override
  public Map<K, V> getAllPresent(Collection<? extends K> keys) {
    Bulk<K, V> bulk = reads.begin(keys);
    reads.call(bulk.steps());
    return reads.present(bulk);
  }

  @Override
  public CompletableFuture<Map<K, V>> getAllPresentAsync(Collection<? extends K> keys) {
    Bulk<K, V> bulk = reads.begin(keys);
    return reads.submit(() -> reads.present(bulk), bulk.steps());
  }

  @Override
  public @Nullable V get(K key, Loader<K, V> loader) {
    V near = reads.nearValue(key);
    return near != null ? near : readThrough(key, loader);
  }

  private @Nullable V readThrough(K key, Loader<K, V> loader) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return copy.value();
    }
    long deadline = parts.deadline();
    Reads.Sighting<K, V> sighting = reads.look(key);
    if (!sighting.isWanting()) {
      return valueOf(sighting.hit());
    }
    CallerThread here = new CallerThread(parts.workers().chores());
    Source<K, V> source = Source.ofOne(loader, here).within(parts.gate().jobOfThisThread());
    Fetch<K, V> fetch = new Fetch<>(parts, source, deadline, List.of(sighting));
    here.workFor(fetch.start());
    return valueOf(fetch.result().get(key));
  }

  @Override
  public CompletableFuture<@Nullable V> getAsync(K key, AsyncLoader<K, V> loader) {
    return readAsync(
        key,
        (sighting, deadline) ->
            fetch(
                Source.ofOneAsync(loader, parts.workers().loaders()), deadline, List.of(sighting)));
  }

  /** What follows a read that missed or is due for a refresh. */
  interface Sequel<K, V> {
    CompletableFuture<Map<K, Cached<V>>> after(Reads.Sighting<K, V> sighting, long deadlineNanos);
  }

  final CompletableFuture<@Nullable V> readAsync(K key, Sequel<K, V> sequel) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return completedFuture(copy.value());
    }
    long deadline = parts.deadline();
    Read<K> read = reads.begin(key);
    return reads
        .submit(() -> reads.end(read, System.currentTimeMillis()), read)
        .thenCompose(
            sighting ->
                sighting.isWanting()
                    ? parts
                        .workers()
                        .handOver(sequel.after(sighting, deadline))
                        .thenApply(found -> valueOf(found.get(key)))
                    : completedFuture(valueOf(sighting.hit())));
  }

  final CompletableFuture<Map<K, Cached<V>>> fetch(
      Source<K, V> source, long deadlineNanos, List<Reads.Sighting<K, V>> wanting) {
    Fetch<K, V> fetch = new Fetch<>(parts, source, deadlineNanos, wanting);
    return fetch.start().handle((ended, failure) -> fetch.result());
  }

  @Override
  public void put(K key, @Nullable V value) {
    put(key, value, defaultLife);
  }

  @Override
  public CompletableFuture<Void> putAsync(K key, @Nullable V value) {
    return putAsync(key, value, defaultLife);
  }

  @Override
  public void put(K key, @Nullable V value, Duration life) {
    Limits.life("the life", life);
    if (through == null) {
      writes.call(writes.put(key, value, life));
    } else {
      through.put(key, value, life);
    }
  }

  @Override
  public CompletableFuture<Void> putAsync(K key, @Nullable V value, Duration life) {
    Limits.life("the life", life);
    return through == null
        ? writes.submit(writes.put(key, value, life))
        : through.putAsync(Collections.singletonMap(key, value), life);
  }

  @Override
  public void putAll(Map<? extends K, ? extends V> values) {
    if (through == null) {
      writes.call(writes.putAll(values, defaultLife));
    } else {
      values.forEach(this::put);
    }
  }

  @Override
  public CompletableFuture<Void> putAllAsync(Map<? extends K, ? extends V> values) {
    return through == null
        ? writes.submit(writes.putAll(values, defaultLife))
        : through.putAsync(values, defaultLife);
  }

  @Override
  public @Nullable Cached<V> putIfAbsent(K key, @Nullable V value) {
    return Futures.await(conditional.putIfAbsent(key, value));
  }

  @Override
  public CompletableFuture<@Nullable Cached<V>> putIfAbsentAsync(K key, @Nullable V value) {
    return parts.workers().handOver(conditional.putIfAbsent(key, value));
  }

  @Override
  public boolean compareAndSet(K key, V expected, @Nullable V value) {
    return Futures.await(conditional.compareAndSet(key, expected, value));
  }

  @Override
  public CompletableFuture<Boolean> compareAndSetAsync(K key, V expected, @Nullable V value) {
    return parts.workers().handOver(conditional.compareAndSet(key, expected, value));
  }

  @Override
  public void invalidate(K key) {
    invalidateAll(List.of(key));
  }

  @Override
  public CompletableFuture<Void> invalidateAsync(K key) {
    return invalidateAllAsync(List.of(key));
  }

  @Override
  public void invalidateAll(Collection<? extends K> keys) {
    writes.call(writes.invalidate(keys));
  }

  @Override
  public CompletableFuture<Void> invalidateAllAsync(Collection<? extends K> keys) {
    return writes.submit(writes.invalidate(keys));
  }

  @Override
  public void invalidateAll() {
    writes.call(writes.invalidateAll());
  }

  @Override
  public CompletableFuture<Void> invalidateAllAsync() {
    return writes.submit(writes.invalidateAll());
  }

  @Override
  public CacheStats stats() {
    return parts.tally().snapshot();
  }
}
