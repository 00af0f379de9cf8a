package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cache with a loader of its own, which can therefore refresh in the background. */
final class RemoteLoadingCache<K, V> extends RemoteCache<K, V> implements LoadingCache<K, V> {
  private static final int MAX_WARM_UP_BATCH = 100;

  private final Source<K, V> one;
  private final Source<K, V> many;
  private final Sequel<K, V> loadOne;

  RemoteLoadingCache(CacheParts<K, V> parts, Loader<K, V> loader) {
    super(parts);
    one = Source.ofOne(loader, parts.workers().loaders());
    many = Source.ofMany(loader, parts.workers().loaders());
    loadOne = (sighting, deadline) -> load(one, deadline, List.of(sighting));
  }

  @Override
  public @Nullable V get(K key) {
    V near = reads.nearValue(key);
    return near != null ? near : readThrough(key);
  }

  private @Nullable V readThrough(K key) {
    Cached<V> copy = reads.nearCopy(key);
    if (copy != null) {
      return copy.value();
    }
    long deadline = parts.deadline();
    Reads.Sighting<K, V> sighting = reads.look(key);
    return valueOf(
        sighting.isWanting()
            ? Futures.await(load(awaited(one), deadline, List.of(sighting))).get(key)
            : sighting.hit());
  }

  @Override
  public CompletableFuture<@Nullable V> getAsync(K key) {
    return readAsync(key, loadOne);
  }

  @Override
  public Map<K, V> getAll(Collection<? extends K> keys) {
    long deadline = parts.deadline();
    Bulk<K, V> bulk = reads.begin(keys);
    reads.call(bulk.steps());
    return bulk.values(Futures.await(load(awaited(many), deadline, reads.end(bulk))));
  }

  @Override
  public CompletableFuture<Map<K, V>> getAllAsync(Collection<? extends K> keys) {
    long deadline = parts.deadline();
    Bulk<K, V> bulk = reads.begin(keys);
    return reads
        .submit(() -> reads.end(bulk), bulk.steps())
        .thenCompose(wanting -> parts.workers().handOver(load(many, deadline, wanting)))
        .thenApply(bulk::values);
  }

  private Source<K, V> awaited(Source<K, V> source) {
    return source.within(parts.gate().jobOfThisThread());
  }

  /** Yields an answer for each key. It waits for the misses, and not for the refreshes. */
  private CompletableFuture<Map<K, Cached<V>>> load(
      Source<K, V> source, long deadlineNanos, List<Reads.Sighting<K, V>> wanting) {
    List<Reads.Sighting<K, V>> missed = new ArrayList<>();
    List<Reads.Sighting<K, V>> due = new ArrayList<>();
    Map<K, Cached<V>> hits = new HashMap<>();
    for (Reads.Sighting<K, V> sighting : wanting) {
      if (sighting.hit() == null) {
        missed.add(sighting);
      } else {
        due.add(sighting);
        hits.put(sighting.read().userKey, sighting.hit());
      }
    }
    if (!due.isEmpty()) {
      CompletableFuture<?> unused = fetchAll(source.within(null), deadlineNanos, due);
    }
    return missed.isEmpty() ? completedFuture(hits) : fetchAll(source, deadlineNanos, missed);
  }

  private CompletableFuture<Map<K, Cached<V>>> fetchAll(
      Source<K, V> source, long deadlineNanos, List<Reads.Sighting<K, V>> wanting) {
    if (source.isBulk() || wanting.size() == 1) {
      return fetch(source, deadlineNanos, wanting);
    }
    // A place that is lent serves one load at a time.
    return new KeyByKey<>(parts, wanting, key -> fetch(source, deadlineNanos, List.of(key)))
        .start(source.outer() == null ? keysAtOnce() : 1);
  }

  private int keysAtOnce() {
    return Math.min(KeyByKey.MAX_AT_ONCE, parts.settings().limits().concurrent());
  }

  @Override
  public WarmUp warmUp(Stream<? extends K> keys, int keysPerSecond) {
    return many.isBulk()
        ? parts.client().<K>warmUp(keys, keysPerSecond, MAX_WARM_UP_BATCH, this::warmTogether)
        : parts.client().<K>warmUp(keys, keysPerSecond, keysAtOnce(), this::warmEach);
  }

  private int warmTogether(List<K> batch) {
    try {
      getAll(batch);
      return 0;
    } catch (CacheException failure) {
      return batch.size();
    }
  }

  private int warmEach(List<K> batch) {
    List<CompletableFuture<Integer>> failures =
        batch.stream()
            .map(key -> getAsync(key).handle((value, failure) -> failure == null ? 0 : 1))
            .toList();
    return failures.stream().mapToInt(Futures::await).sum();
  }
}
