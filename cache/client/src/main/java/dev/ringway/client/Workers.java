package dev.ringway.client;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The client's threads other than the one that does I/O. All are made when needed.
 *
 * <p>The user's callbacks may take every thread that they can get, and then wait for the client. So
 * the client's own work, its <i>chores</i>, has other threads, and a future that a chore completes
 * reaches the user only through {@link #handOver}.
 */
final class Workers implements AutoCloseable {
  private static final long IDLE_SECONDS = 30;
  private static final long CLOSING_SECONDS = 2;

  private final ThreadPoolExecutor callbackThreads = pool("callback", Callbacks.MAX_THREADS);
  private final ThreadPoolExecutor choreThreads = pool("chore", Callbacks.MAX_THREADS);

  /** Each cache's {@link LoadGate} bounds how many of these it uses. */
  private final ThreadPoolExecutor loaderThreads = pool("loader", Integer.MAX_VALUE);

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, named("timer"), new ThreadPoolExecutor.DiscardPolicy());
  private final Callbacks callbacks = new Callbacks(callbackThreads, timer);
  private final Callbacks chores = new Callbacks(choreThreads, timer);
  private final Set<CompletableFuture<?>> unfinished = ConcurrentHashMap.newKeySet();

  Workers() {
    timer.setRemoveOnCancelPolicy(true);
  }

  private static ThreadPoolExecutor pool(String job, int most) {
    return new ThreadPoolExecutor(
        0, most, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), named(job));
  }

  private static ThreadFactory named(String job) {
    AtomicInteger made = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, "ringway-client-" + job + "-" + made.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  Callbacks callbacks() {
    return callbacks;
  }

  Executor chores() {
    return chores;
  }

  /** Returns a future with the same outcome, whose callbacks do not run among the chores. */
  <T extends @Nullable Object> CompletableFuture<T> handOver(CompletableFuture<T> own) {
    if (own.isDone()) {
      return own;
    }
    CompletableFuture<T> theirs = new CompletableFuture<>();
    Futures.relay(own, theirs, callbacks);
    return theirs;
  }

  Executor loaders() {
    return loaderThreads;
  }

  /** Runs a chore after a delay, unless the client is closed by then. */
  Future<?> after(Duration delay, Runnable task) {
    return timer.schedule(() -> chores.execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Runs the task if the future is not done by the deadline. Closing the client fails it. */
  void limit(CompletableFuture<?> future, long deadlineNanos, Runnable whenLate) {
    failOnClose(future);
    Future<?> alarm = after(Duration.ofNanos(deadlineNanos - System.nanoTime()), whenLate);
    Futures.whenDone(future, () -> alarm.cancel(false));
  }

  @SuppressWarnings("CollectionUndefinedEquality") // futures are told apart by identity
  void failOnClose(CompletableFuture<?> future) {
    unfinished.add(future);
    Futures.whenDone(future, () -> unfinished.remove(future));
    if (timer.isShutdown()) {
      failAsClosed(future);
    }
  }

  private static void failAsClosed(CompletableFuture<?> future) {
    future.completeExceptionally(new IllegalStateException(Engine.CLOSED));
  }

  /** Whether a call is under way. A callback thread may be between a miss and its load. */
  boolean isBusy() {
    return callbackThreads.getActiveCount() > 0 || !unfinished.isEmpty();
  }

  /** Interrupts the loaders that are still running, and waits a moment for them. */
  @Override
  public void close() {
    timer.shutdownNow();
    unfinished.forEach(Workers::failAsClosed);
    loaderThreads.shutdownNow();
    choreThreads.shutdown();
    chores.drain();
    awaitEnd(timer, loaderThreads, choreThreads);
    // Last, since the others hand futures over to them.
    callbackThreads.shutdown();
    callbacks.drain();
    awaitEnd(callbackThreads);
  }

  private static void awaitEnd(ExecutorService... pools) {
    try {
      for (ExecutorService threads : pools) {
        threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
      }
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }
}
