package dev.ringway.messaging.engine;

import java.util.concurrent.CompletableFuture;

/** Starts one destination's sends in the order of their calls, though some have to wait first. */
final class SendOrder {
  private volatile CompletableFuture<?> lastDelayed = CompletableFuture.completedFuture(null);

  /** Runs a start, which must not block, once it is ready and all earlier ones have run. */
  void enqueue(CompletableFuture<?> ready, Runnable start) {
    if (ready.isDone() && lastDelayed.isDone()) {
      start.run();
      return;
    }
    synchronized (this) {
      lastDelayed =
          CompletableFuture.allOf(lastDelayed, ready).exceptionally(failed -> null).thenRun(start);
    }
  }
}
