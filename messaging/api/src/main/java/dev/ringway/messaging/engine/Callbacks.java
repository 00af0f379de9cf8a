package dev.ringway.messaging.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Completes users' futures, and so runs whatever they have attached. That may wait for a thread
 * which itself waits for another of these futures, so the pool grows when all of it is blocked.
 */
final class Callbacks implements AutoCloseable {
  private static final int USUAL_THREADS = Math.max(4, Runtime.getRuntime().availableProcessors());

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(
          USUAL_THREADS,
          Integer.MAX_VALUE,
          10,
          SECONDS,
          new LinkedBlockingQueue<>(),
          Callbacks::newThread);

  private @Nullable Runnable firstAtLastLook;

  void run(Runnable task) {
    try {
      pool.execute(task);
    } catch (RejectedExecutionException closed) {
      task.run();
    }
  }

  /** Doubles the threads if no task has started since the last call. One thread calls it. */
  @SuppressWarnings("ReferenceEquality")
  void growIfStuck() {
    Runnable first = pool.getQueue().peek();
    int threads = pool.getPoolSize();
    boolean stuck = first != null && first == firstAtLastLook && pool.getActiveCount() == threads;
    firstAtLastLook = first;
    int wanted = stuck ? 2 * threads : USUAL_THREADS;
    if (wanted != pool.getCorePoolSize()) {
      pool.setCorePoolSize(wanted);
    }
  }

  @Override
  public void close() {
    pool.shutdown();
  }

  private static Thread newThread(Runnable work) {
    Thread thread = Threads.daemon("callback", work);
    thread.setContextClassLoader(Callbacks.class.getClassLoader());
    return thread;
  }
}
