package dev.ringway.client;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes that depend on what a cache holds: a read and a swap, again if another write came between.
 */
final class ConditionalWrites<K, V> {
  private final CacheParts<K, V> parts;
  private final Writes<K, V> writes;

  /** {@code held} is what the last read found. */
  private record Outcome<V>(boolean isStored, @Nullable Cached<V> held) {}

  ConditionalWrites(CacheParts<K, V> parts, Writes<K, V> writes) {
    this.parts = parts;
    this.writes = writes;
  }

  CompletableFuture<@Nullable Cached<V>> putIfAbsent(K key, @Nullable V value) {
    return putIf(key, value, held -> held == null).thenApply(Outcome::held);
  }

  CompletableFuture<Boolean> compareAndSet(K key, V expected, @Nullable V value) {
    return putIf(key, value, held -> held != null && Objects.deepEquals(held.value(), expected))
        .thenApply(Outcome::isStored);
  }

  private CompletableFuture<Outcome<V>> putIf(
      K key, @Nullable V value, Predicate<@Nullable Cached<V>> condition) {
    if (parts.settings().writer() != null) {
      throw new IllegalStateException(
          "a conditional write would pass the cache's writer by; make it in the database, and invalidate");
    }
    byte[] serverKey = writes.touch(key);
    Entry entry;
    try {
      entry = parts.values().entryOf(value);
    } catch (RuntimeException cannotBeStored) {
      return failedFuture(cannotBeStored);
    }
    CompletableFuture<Outcome<V>> result = new CompletableFuture<>();
    Duration timeout = parts.client().settings().timeout();
    String tooLate = "a conditional write had no outcome within " + timeout.toMillis() + " ms";
    parts
        .workers()
        .limit(
            result,
            System.nanoTime() + timeout.toNanos(),
            () -> result.completeExceptionally(new CacheUnavailableException(tooLate)));
    Futures.relay(attempt(key, entry, condition, result), result, Runnable::run);
    return result.whenComplete(
        (outcome, failure) -> {
          parts.near().changed(serverKey);
          if (failure != null) {
            parts.tally().writeFailed(failure);
          }
        });
  }

  private CompletableFuture<Outcome<V>> attempt(
      K key,
      Entry entry,
      Predicate<@Nullable Cached<V>> condition,
      CompletableFuture<Outcome<V>> result) {
    Read<K> read = parts.read(key);
    return parts
        .submit(read)
        .thenCompose(
            ended -> {
              Cached<V> held = parts.values().hitIn(read, System.currentTimeMillis());
              if (result.isDone() || !condition.test(held)) {
                return completedFuture(new Outcome<>(false, held));
              }
              // A value that is made from another must die with it if the cache is invalidated.
              Entry next = held == null ? entry : entry.stampedLike(requireNonNull(read.seen()));
              return parts
                  .submit(parts.swap(read.key, read.seen(), next))
                  .thenCompose(
                      isStored ->
                          isStored
                              ? completedFuture(new Outcome<>(true, held))
                              : attempt(key, entry, condition, result));
            });
  }
}
