package dev.ringway.client;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runs tasks on the thread that waits for their outcome, and afterwards somewhere else. */
final class CallerThread implements Executor {
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final Executor afterwards;
  private boolean hasLeft;

  CallerThread(Executor afterwards) {
    this.afterwards = afterwards;
  }

  @Override
  public synchronized void execute(Runnable task) {
    if (hasLeft) {
      afterwards.execute(task);
    } else {
      tasks.add(task);
      notifyAll();
    }
  }

  /** Works until the future is done. An interrupt fails it, so that later tasks load nothing. */
  void workFor(CompletableFuture<?> outcome) {
    Futures.whenDone(outcome, () -> execute(() -> {}));
    try {
      while (!outcome.isDone()) {
        next().run();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      outcome.completeExceptionally(
          new CacheException("the thread was interrupted while it waited", interrupted));
    } finally {
      leave();
    }
  }

  private synchronized Runnable next() throws InterruptedException {
    while (tasks.isEmpty()) {
      wait();
    }
    return tasks.remove();
  }

  private synchronized void leave() {
    hasLeft = true;
    tasks.forEach(afterwards::execute);
  }
}
