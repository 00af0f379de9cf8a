package dev.ringway.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.utils.ThreadUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread on which a record waits for ZooKeeper, so that its callers never do. */
final class Errands implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Errands.class);
  private static final int MAX_WAITING = 1000;

  private final Session session;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1, ThreadUtils.newGenericThreadFactory("ringway-coordinator"), new DiscardPolicy());

  Errands(Session session) {
    this.session = session;
  }

  /** Runs the work, and fails the future if that has not ended within the session's patience. */
  <T> CompletableFuture<T> ask(Session.Work<T> work) {
    if (thread.isShutdown() || thread.getQueue().size() > MAX_WAITING) {
      return CompletableFuture.failedFuture(session.silence());
    }
    long deadline = Session.deadline();
    CompletableFuture<T> answer = new CompletableFuture<>();
    CompletableFuture.delayedExecutor(Session.PATIENCE.toNanos(), NANOSECONDS, Runnable::run)
        .execute(() -> answer.completeExceptionally(session.silence()));
    thread.execute(
        () -> {
          try {
            answer.complete(session.call(deadline, work));
          } catch (RuntimeException e) {
            answer.completeExceptionally(e);
          }
        });
    return answer;
  }

  /** Returns a trigger for the task. However often it is pulled, one run waits at most. */
  Runnable trigger(Runnable task) {
    AtomicBoolean waiting = new AtomicBoolean();
    return () -> {
      if (waiting.compareAndSet(false, true)) {
        thread.execute(
            () -> {
              waiting.set(false);
              try {
                task.run();
              } catch (RuntimeException bug) {
                LOG.error("An errand at ZooKeeper failed", bug); // The executor would hide it.
              }
            });
      }
    };
  }

  void repeat(Runnable task, Duration pause) {
    Future<?> unused = thread.scheduleWithFixedDelay(task, 0, pause.toNanos(), NANOSECONDS);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
