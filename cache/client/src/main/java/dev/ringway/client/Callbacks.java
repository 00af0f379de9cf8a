package dev.ringway.client;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Completes futures, and so runs the user's callbacks and codecs, off the I/O thread.
 *
 * <p>One thread normally works through the queue, which costs one wake-up for a batch. A callback
 * may block, even on another call. So while there is work, a marker is queued every few
 * milliseconds, and if it is not reached in as many, another thread joins in.
 */
final class Callbacks implements Executor {
  static final int MAX_THREADS = 256;

  private static final Logger LOG = LoggerFactory.getLogger(Callbacks.class);
  private static final long PATIENCE_MILLIS = 5;

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final Executor threads;
  private final ScheduledExecutorService timer;

  /** The newest worker, if it is still at work. Earlier ones may be stuck. */
  private final AtomicReference<@Nullable Object> onDuty = new AtomicReference<>();

  private final AtomicBoolean isWatched = new AtomicBoolean();
  private volatile boolean isMarkerQueued;

  Callbacks(Executor threads, ScheduledExecutorService timer) {
    this.threads = threads;
    this.timer = timer;
  }

  @Override
  public void execute(Runnable task) {
    add(task);
    wake();
  }

  /** Queues the task, for a {@link #wake} to follow. */
  void add(Runnable task) {
    queue.add(task);
  }

  void wake() {
    if (onDuty.get() == null) {
      relieve(null);
    }
    if (!isWatched.get() && isWatched.compareAndSet(false, true)) {
      watchLater();
    }
  }

  private void relieve(@Nullable Object earlier) {
    Object worker = new Object();
    if (onDuty.compareAndSet(earlier, worker)) {
      try {
        threads.execute(() -> work(worker));
      } catch (RejectedExecutionException allAreBusy) {
        onDuty.compareAndSet(worker, null);
      }
    }
  }

  private void work(Object worker) {
    do {
      drain();
      onDuty.compareAndSet(worker, null);
    } while (!queue.isEmpty() && onDuty.compareAndSet(null, worker));
  }

  /** Runs what is queued on this thread. */
  void drain() {
    for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
      try {
        task.run();
      } catch (RuntimeException | Error fault) {
        LOG.error("A task of the cache client failed", fault);
      }
    }
  }

  private void watch() {
    if (isMarkerQueued) {
      relieve(onDuty.get());
    } else if (queue.isEmpty()) {
      isWatched.set(false);
      if (!queue.isEmpty()) {
        wake();
      }
      return;
    } else {
      isMarkerQueued = true;
      execute(() -> isMarkerQueued = false);
    }
    watchLater();
  }

  private void watchLater() {
    Future<?> unused = timer.schedule(this::watch, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
  }
}
