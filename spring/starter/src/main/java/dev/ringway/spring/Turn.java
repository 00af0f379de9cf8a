package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A load of the client, held open while Spring runs the method. So long it keeps a place among the
 * cache's concurrent loads, and the lease of its key if it has one.
 */
final class Turn {
  /** Yields true if the turn is ours; false if the key had a value, or got one from another. */
  final CompletableFuture<Boolean> granted = new CompletableFuture<>();

  /** What the client's call ends in. */
  final CompletableFuture<@Nullable Stored> outcome;

  private final CompletableFuture<@Nullable Stored> result = new CompletableFuture<>();

  @SuppressWarnings("FutureReturnValueIgnored") // both ends reach granted
  private Turn(
      Function<Supplier<CompletableFuture<@Nullable Stored>>, CompletableFuture<@Nullable Stored>>
          call) {
    outcome = call.apply(() -> granted.complete(true) ? result : failedFuture(unwanted()));
    outcome.handle(
        (held, failure) ->
            failure == null ? granted.complete(false) : granted.completeExceptionally(failure));
  }

  /** Asks for the key's lease, and a place. */
  static Turn at(Shelf shelf, String key) {
    return new Turn(loader -> shelf.cache.getAsync(key, missing -> loader.get()));
  }

  /** Asks for a place alone. */
  static Turn withoutKey(Shelf shelf) {
    return new Turn(loader -> shelf.loads.<@Nullable Stored>run(loader::get));
  }

  /** The future completes when the lease has ended, and never fails. */
  CompletableFuture<Void> store(@Nullable Stored value) {
    result.complete(value);
    return outcome.handle((stored, tooLate) -> null);
  }

  /** Gives the lease back and leaves the key as it was. Like {@link #store}, it never fails. */
  CompletableFuture<Void> release() {
    fail(unwanted());
    return outcome.handle((older, none) -> null);
  }

  /** Ends a turn that has no key. */
  void leave() {
    result.complete(null);
  }

  private static Exception unwanted() {
    return new CancellationException("the result is not for this key");
  }

  void fail(Throwable failure) {
    result.completeExceptionally(failure);
  }
}
