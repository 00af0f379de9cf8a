package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.failsafe.CircuitBreaker;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * The only way to the database: a bounded number of jobs at once, a bounded queue, and a circuit
 * breaker. A job keeps its place until it really ends, even if its caller has stopped waiting.
 */
@SuppressWarnings("CollectionUndefinedEquality") // turns are told apart by identity
final class LoadGate {
  private final String cache;
  private final CacheSettings.LoadLimits limits;
  private final Workers workers;
  private final Tally tally;
  private final CircuitBreaker<Object> breaker;
  private final Set<CompletableFuture<Void>> waiting = new LinkedHashSet<>();
  private int running;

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

  /**
   * Runs the job in its turn, unless {@code call} is done by then. It fails with {@link
   * CacheOverloadedException} or {@link SourceFailedException}.
   */
  <T> CompletableFuture<T> run(
      Callable<CompletableFuture<T>> job,
      Executor where,
      long deadlineNanos,
      CompletableFuture<?> call) {
    if (breaker.isOpen() && !breaker.getRemainingDelay().isZero()) {
      return failedFuture(broken());
    }
    return enter(deadlineNanos)
        .thenComposeAsync(turn -> runInTurn(job, deadlineNanos, call), where);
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

  private void leave() {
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
      Callable<CompletableFuture<T>> job, long deadlineNanos, CompletableFuture<?> call) {
    boolean isUnwanted = call.isDone();
    if (isUnwanted || !breaker.tryAcquirePermit()) {
      leave();
      return failedFuture(isUnwanted ? crowded() : broken());
    }
    CompletableFuture<Boolean> isWell = new CompletableFuture<>();
    workers.limit(isWell, deadlineNanos, () -> isWell.complete(false));
    Futures.whenDone(isWell, (verdict, closed) -> record(closed == null && verdict));
    return Futures.then(
        Futures.attempt(job),
        (result, thrown) -> {
          Throwable failure = thrown == null ? null : Futures.unwrap(thrown);
          try {
            isWell.complete(failure == null || !limits.breaksOn().test(failure));
          } finally {
            leave();
          }
          return failure == null ? completedFuture(result) : failedFuture(sourceFailed(failure));
        });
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
