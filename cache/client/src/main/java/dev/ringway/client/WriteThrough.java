package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Writes to the database and then the cache, so that two writers cannot leave them apart.
 *
 * <p>A writer first replaces the entry with a lease of its own. If that is still there after the
 * database has the value, nobody else has begun to write or load since, and the value takes its
 * place. In every other case the key is removed.
 */
final class WriteThrough<K, V> {
  private final CacheParts<K, V> parts;
  private final Writes<K, V> writes;
  private final Writer<? super K, V> writer;
  private final LoadGate gate;

  WriteThrough(CacheParts<K, V> parts, Writes<K, V> writes, Writer<? super K, V> writer) {
    this.parts = parts;
    this.writes = writes;
    this.writer = writer;
    gate = writer instanceof QueuedWriter ? parts.anotherGate() : parts.gate();
  }

  /** Runs the writer on this thread. */
  void put(K key, @Nullable V value, Duration life) {
    CallerThread here = new CallerThread(parts.workers().chores());
    CompletableFuture<Void> result = new CompletableFuture<>();
    LoadGate.Job outer = gate.jobOfThisThread();
    Futures.relay(
        write(key, value, life, new LoadGate.Caller(here, outer, parts.deadline(), result)),
        result,
        Runnable::run);
    parts.workers().failOnClose(result);
    here.workFor(result);
    Futures.await(result);
  }

  /** Writes the values one after another, and stops at the first failure. */
  CompletableFuture<Void> putAsync(Map<? extends K, ? extends @Nullable V> values, Duration life) {
    long deadline = parts.deadline();
    CompletableFuture<Void> result = new CompletableFuture<>();
    parts.workers().limit(result, deadline, () -> result.completeExceptionally(parts.timedOut()));
    LoadGate.Caller caller = new LoadGate.Caller(parts.workers().loaders(), null, deadline, result);
    CompletableFuture<Void> all = completedFuture(null);
    for (Map.Entry<? extends K, ? extends @Nullable V> pair : values.entrySet()) {
      K key = pair.getKey();
      V value = pair.getValue();
      all = all.thenCompose(earlier -> write(key, value, life, caller));
    }
    Futures.relay(all, result, Runnable::run);
    return parts.workers().handOver(result);
  }

  private CompletableFuture<Void> write(
      K key, @Nullable V value, Duration life, LoadGate.Caller caller) {
    Put lease = parts.put(writes.touch(key), Entry.EMPTY.leased(Tokens.next(), 0));
    Callable<CompletableFuture<Void>> job =
        () -> {
          writer.write(key, value);
          return completedFuture(null);
        };
    return Futures.then(
        parts.submit(lease::written, lease),
        (held, noLease) ->
            Futures.then(
                gate.run(Set.of(key), job, caller),
                (written, failure) ->
                    failure != null
                        ? Futures.then(remove(key), (gone, stays) -> failedFuture(failure))
                        : store(key, lease.key, held, value, life)
                            .exceptionally(WriteThrough::onlyTheCacheFailed)));
  }

  /** Even overload is reported so, since the caller must not think that nothing was written. */
  private static Void onlyTheCacheFailed(Throwable failure) {
    throw new CacheUnavailableException(
        "the writer has succeeded, but the cache may keep the old value: "
            + Futures.unwrap(failure).getMessage());
  }

  private CompletableFuture<Void> store(
      K key, byte[] serverKey, @Nullable Entry lease, @Nullable V value, Duration life) {
    if (lease == null) {
      return remove(key);
    }
    Entry entry;
    try {
      entry = parts.values().entryOf(value, life).stampedLike(lease);
    } catch (RuntimeException cannotBeStored) {
      parts.tally().couldNotStore(cannotBeStored);
      return remove(key);
    }
    return Futures.then(
        parts.submit(parts.swap(serverKey, lease, entry)),
        (isStored, failure) -> {
          parts.near().changed(serverKey);
          return failure == null && isStored ? completedFuture(null) : remove(key);
        });
  }

  private CompletableFuture<Void> remove(K key) {
    return writes.submitAsChore(writes.invalidate(List.of(key)));
  }
}
