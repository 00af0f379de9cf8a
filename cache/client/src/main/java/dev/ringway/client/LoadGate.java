package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.failsafe.CircuitBreaker;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The only way to the database: a bounded number of jobs at once, a bounded queue, and a circuit
 * breaker. A job keeps its place until it really ends, even if its caller has stopped waiting.
 *
 * <p>A job that waits for another of the same cache lends it its place and its pass through the
 * breaker. Otherwise jobs could hold every place while they wait for one more.
 */
@SuppressWarnings("CollectionUndefinedEquality") // turns are told apart by identity
final class LoadGate {
  private final String cache;
  private final CacheSettings.LoadLimits limits;
  private final Workers workers;
  private final Tally tally;
  private final CircuitBreaker<Object> breaker;
  private final Set<CompletableFuture<Void>> waiting = new LinkedHashSet<>();

  @SuppressWarnings("ThreadLocalUsage") // a thread can be inside the gates of several caches
  private final ThreadLocal<@Nullable Job> jobOfThread = new ThreadLocal<>();

  private int running;

  /** A loader or writer at work. {@code sharers} counts the jobs that are in its place. */
  record Job(Set<?> keys, @Nullable Job outer, AtomicInteger sharers) {}

  /**
   * The call that wants a job run.
   *
   * @param outer the job that made the call and waits for it
   * @param end once this is done, the job is no longer begun
   */
  record Caller(
      Executor where, @Nullable Job outer, long deadlineNanos, CompletableFuture<?> end) {}

  LoadGate(String cache, CacheSettings.LoadLimits limits, Workers workers, Tally tally) {
    this.cache = cache;
    this.limits = limits;
    this.workers = workers;
    this.tally = tally;
    breaker =
        CircuitBreaker.builder()
            .withFailureThreshold(limits.failuresToBreak())
            .withSuccessThreshold(1)
            .withDelay(limits.breakFor())
            .build();
  }

  @Nullable Job jobOfThisThread() {
    return jobOfThread.get();
  }

  void requireNoCycle(@Nullable Job outer, Object key) {
    for (Job job = outer; job != null; job = job.outer()) {
      if (job.keys().contains(key)) {
        throw new IllegalStateException(
            "a loader or writer of cache '%s' asks for a key that it is working on, and would wait for itself; read the source instead"
                .formatted(cache));
      }
    }
  }

  /**
   * Runs the work on these keys in its turn. It fails with {@link CacheOverloadedException} or
   * {@link SourceFailedException}.
   */
  <T> CompletableFuture<T> run(Set<?> keys, Callable<CompletableFuture<T>> work, Caller caller) {
    Job outer = caller.outer();
    // The outer job may have stopped waiting, and given up its place.
    if (outer != null && outer.sharers().getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
      Job inner = new Job(keys, outer, outer.sharers());
      return completedFuture(inner)
          .thenComposeAsync(job -> runInTurn(job, work, caller), caller.where());
    }
    if (breaker.isOpen() && !breaker.getRemainingDelay().isZero()) {
      return failedFuture(broken());
    }
    Job job = new Job(keys, null, new AtomicInteger(1));
    return enter(caller.deadlineNanos())
        .thenComposeAsync(turn -> runInTurn(job, work, caller), caller.where());
  }

  private CompletableFuture<Void> enter(long deadlineNanos) {
    CompletableFuture<Void> turn = new CompletableFuture<>();
    synchronized (this) {
      if (running < limits.concurrent()) {
        running++;
        return completedFuture(null);
      } else if (waiting.size() >= limits.waiting()) {
        return failedFuture(crowded());
      }
      waiting.add(turn);
    }
    long now = System.nanoTime();
    workers.limit(turn, now + (deadlineNanos - now) / 2, () -> giveUp(turn));
    return turn;
  }

  private void giveUp(CompletableFuture<Void> turn) {
    boolean wasWaiting;
    synchronized (this) {
      wasWaiting = waiting.remove(turn);
    }
    if (wasWaiting) {
      turn.completeExceptionally(crowded());
    }
  }

  private void leave(Job job) {
    if (job.sharers().decrementAndGet() > 0) {
      return;
    }
    CompletableFuture<Void> next;
    synchronized (this) {
      if (waiting.isEmpty()) {
        running--;
        return;
      }
      next = waiting.iterator().next();
      waiting.remove(next);
    }
    next.complete(null);
  }

  private <T> CompletableFuture<T> runInTurn(
      Job job, Callable<CompletableFuture<T>> work, Caller caller) {
    boolean isUnwanted = caller.end().isDone();
    boolean isOutermost = job.outer() == null;
    if (isUnwanted || (isOutermost && !breaker.tryAcquirePermit())) {
      leave(job);
      return failedFuture(isUnwanted ? crowded() : broken());
    }
    CompletableFuture<Boolean> isWell = new CompletableFuture<>();
    if (isOutermost) {
      workers.limit(isWell, caller.deadlineNanos(), () -> isWell.complete(false));
      Futures.whenDone(isWell, (verdict, closed) -> record(closed == null && verdict));
    }
    return Futures.then(
        attempt(job, work),
        (result, thrown) -> {
          Throwable failure = thrown == null ? null : Futures.unwrap(thrown);
          try {
            isWell.complete(failure == null || !limits.breaksOn().test(failure));
          } finally {
            leave(job);
          }
          return failure == null ? completedFuture(result) : failedFuture(sourceFailed(failure));
        });
  }

  private <T> CompletableFuture<T> attempt(Job job, Callable<CompletableFuture<T>> work) {
    Job earlier = jobOfThread.get();
    jobOfThread.set(job);
    try {
      return Futures.attempt(work);
    } finally {
      if (earlier == null) {
        jobOfThread.remove();
      } else {
        jobOfThread.set(earlier);
      }
    }
  }

  private void record(boolean isWell) {
    if (isWell) {
      breaker.recordSuccess();
    } else {
      breaker.recordFailure();
    }
  }

  private CacheException sourceFailed(Throwable failure) {
    return new SourceFailedException(
        "the source of cache '%s' failed: %s".formatted(cache, failure), failure);
  }

  private CacheException broken() {
    tally.shed.increment();
    return new CacheOverloadedException(
        "cache '%s' spares its source, which has failed %d times in a row; try again in a moment"
            .formatted(cache, limits.failuresToBreak()));
  }

  private CacheException crowded() {
    tally.shed.increment();
    return new CacheOverloadedException(
        "cache '%s' runs %d loads already, and no more can wait; try again, or raise maxConcurrentLoads"
            .formatted(cache, limits.concurrent()));
  }
}
