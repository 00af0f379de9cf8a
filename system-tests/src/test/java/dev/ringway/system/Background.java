package dev.ringway.system;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Keeps long waits off the common pool, whose one thread on two cores also reports each exit. */
final class Background {
  private Background() {}

  static <T> CompletableFuture<T> start(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
