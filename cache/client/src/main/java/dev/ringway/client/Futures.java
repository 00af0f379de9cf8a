package dev.ringway.client;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What the client does with futures again and again. */
final class Futures {
  private Futures() {}

  /** Waits for a future that has a deadline of its own, and throws what it failed with. */
  static <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CacheException("the thread was interrupted while it waited", interrupted);
    } catch (ExecutionException failed) {
      throw unchecked(requireNonNull(failed.getCause()));
    }
  }

  static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  static RuntimeException unchecked(Throwable failure) {
    return unwrap(failure) instanceof RuntimeException unchecked
        ? unchecked
        : new CacheException(failure.toString(), failure);
  }

  static void whenDone(CompletableFuture<?> future, Runnable task) {
    whenDone(future, (result, failure) -> task.run());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // it only repeats the outcome
  static <T extends @Nullable Object> void whenDone(
      CompletableFuture<T> future, BiConsumer<? super T, @Nullable Throwable> task) {
    future.whenComplete(task);
  }

  /** Gives {@code target} the outcome of {@code source}, on the executor. */
  static <T extends @Nullable Object> void relay(
      CompletableFuture<T> source, CompletableFuture<T> target, Executor where) {
    whenDone(
        source,
        (result, failure) ->
            where.execute(
                () -> {
                  if (failure == null) {
                    target.complete(result);
                  } else {
                    target.completeExceptionally(unwrap(failure));
                  }
                }));
  }

  /** Goes on with the next stage, however the first ended. */
  @SuppressWarnings("FutureReturnValueIgnored") // the inner future is unwrapped at once
  static <T, U> CompletableFuture<U> then(
      CompletableFuture<T> first,
      BiFunction<? super T, @Nullable Throwable, CompletableFuture<U>> next) {
    return first.handle(next).thenCompose(stage -> stage);
  }

  /** Starts the user's code, and turns whatever that throws into a failed future. */
  static <T> CompletableFuture<T> attempt(Callable<CompletableFuture<T>> job) {
    try {
      return job.call();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return failedFuture(interrupted);
    } catch (Exception | Error failure) {
      return failedFuture(failure);
    }
  }

  static CompletableFuture<Void> allOf(List<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }
}
