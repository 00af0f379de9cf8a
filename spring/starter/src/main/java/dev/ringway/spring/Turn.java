package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A read-through call of the client, held open while Spring runs the method. So long it keeps the
 * key's lease, and a place among the cache's concurrent loads.
 */
final class Turn {
  /** Yields true if the turn is ours; false if the key had a value, or got one from another. */
  final CompletableFuture<Boolean> granted = new CompletableFuture<>();

  /** What the client's call ends in. */
  final CompletableFuture<@Nullable Stored> outcome;

  private final CompletableFuture<@Nullable Stored> result = new CompletableFuture<>();

  @SuppressWarnings("FutureReturnValueIgnored") // both ends reach granted
  Turn(Shelf shelf, String key) {
    outcome =
        shelf.cache.getAsync(
            key, missing -> granted.complete(true) ? result : failedFuture(unwanted()));
    outcome.handle(
        (held, failure) ->
            failure == null ? granted.complete(false) : granted.completeExceptionally(failure));
  }

  /** Asks for a place among the loads alone, under a key that nobody else wants. */
  static Turn withoutKey(Shelf shelf) {
    return new Turn(shelf, "-" + UUID.randomUUID());
  }

  /** The future completes when the lease has ended, and never fails. */
  CompletableFuture<?> store(@Nullable Stored value) {
    result.complete(value);
    return outcome.handle((stored, tooLate) -> null);
  }

  /** Ends a turn that has nothing to store. */
  void leave() {
    fail(unwanted());
  }

  private static Exception unwanted() {
    return new CancellationException("the result is not for this key");
  }

  void fail(Throwable failure) {
    result.completeExceptionally(failure);
  }
}
