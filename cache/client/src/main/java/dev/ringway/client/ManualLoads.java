package dev.ringway.client;

import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * The parts of a load one by one, for a framework that runs the loader itself. They pass a cache's
 * writer and key filter by. An application uses {@link Cache#get}.
 */
public final class ManualLoads<K, V> {
  private final CacheParts<K, V> parts;

  /** Takes a cache that a {@link CacheBuilder} has built. */
  public ManualLoads(Cache<K, V> cache) {
    parts = ((RemoteCache<K, V>) cache).parts;
  }

  /** Reads the key from its server, and drops its near copy, which may be older. */
  public CompletableFuture<Glance<K, V>> glance(K key) {
    Read<K> read = parts.read(key);
    return parts
        .workers()
        .handOver(parts.submit(read))
        .thenApply(
            ended -> {
              parts.near().changed(read.key);
              return new Glance<>(parts, read);
            });
  }

  /**
   * Starts the job on one of the client's threads as a load with no key: it is counted and bounded,
   * and may be shed. If it fails, the future fails with {@link SourceFailedException}.
   */
  public <T> CompletableFuture<T> run(Callable<CompletableFuture<T>> job) {
    CompletableFuture<Void> staysWanted = new CompletableFuture<>();
    LoadGate.Caller caller =
        new LoadGate.Caller(parts.workers().loaders(), null, parts.deadline(), staysWanted);
    return parts.workers().handOver(parts.gate().run(Set.of(), () -> counted(job), caller));
  }

  private <T> CompletableFuture<T> counted(Callable<CompletableFuture<T>> job) {
    long began = System.nanoTime();
    return Futures.attempt(job)
        .whenComplete((result, failure) -> parts.tally().loaded(began, failure != null));
  }
}
