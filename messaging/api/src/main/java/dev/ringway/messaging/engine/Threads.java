package dev.ringway.messaging.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ringway.messaging.spi.Daemons;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The threads that one connection's sends and requests share. */
final class Threads implements AutoCloseable {
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, task -> daemon("timer", task));

  private final Callbacks callbacks = new Callbacks();

  Threads() {
    timer.setRemoveOnCancelPolicy(true);
    Future<?> unused = timer.scheduleWithFixedDelay(callbacks::growIfStuck, 100, 100, MILLISECONDS);
  }

  static Thread daemon(String name, Runnable task) {
    return Daemons.named("ringway-messaging-" + name).newThread(task);
  }

  /** Runs a short task later, unless the connection is closed already. */
  Future<?> after(long nanos, Runnable task) {
    try {
      return timer.schedule(task, nanos, NANOSECONDS);
    } catch (RejectedExecutionException closed) {
      return new CompletableFuture<>();
    }
  }

  /** Runs users' code away from the timer and the broker's threads. */
  void callBack(Runnable task) {
    callbacks.run(task);
  }

  /** Has an action follow a future. Whoever calls this has no further stage to wait for. */
  @SuppressWarnings("FutureReturnValueIgnored")
  static <T> void whenDone(CompletableFuture<T> future, BiConsumer<T, @Nullable Throwable> action) {
    future.whenComplete(action);
  }

  @Override
  public void close() {
    timer.shutdownNow();
    callbacks.close();
  }
}
