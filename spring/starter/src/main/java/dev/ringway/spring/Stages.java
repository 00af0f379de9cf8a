package dev.ringway.spring;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the wrappers off what a future fails with. */
final class Stages {
  private Stages() {}

  static Throwable cause(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  /** Waits for a future that has a deadline of its own. */
  static <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }

  static CompletableFuture<Void> all(List<CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }

  /** The handler may throw, which fails the future that is returned. */
  static CompletableFuture<?> reporting(
      CompletableFuture<?> write, Consumer<RuntimeException> handler) {
    return write.handle(
        (result, failure) -> {
          if (failure != null) {
            handler.accept(
                cause(failure) instanceof RuntimeException cause
                    ? cause
                    : new CompletionException(failure));
          }
          return null;
        });
  }
}
