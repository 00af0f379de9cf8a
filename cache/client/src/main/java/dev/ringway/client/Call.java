package dev.ringway.client;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps that begin together, share a deadline, and have one caller waiting for them all. */
abstract class Call<T> {
  final Step[] steps;
  final long bytes;

  /** Links it into the engine's inbox, and then into its list of open calls. */
  @Nullable Call<?> older;

  @Nullable Call<?> newer;
  long deadlineNanos;

  private final Engine engine;
  private int openSteps;

  private Call(Engine engine, Step[] steps) {
    this.engine = engine;
    this.steps = steps;
    openSteps = steps.length;
    long sum = 0;
    for (Step step : steps) {
      step.joinTo(this);
      sum += step.bytes();
    }
    bytes = sum;
  }

  final void stepEnded() {
    if (--openSteps == 0) {
      engine.ended(this);
    }
  }

  final void fail(String reason) {
    for (Step step : steps) {
      step.failed(reason);
    }
  }

  /** Lets the caller know, on the I/O thread and without running any of its code. */
  abstract void signal();

  static final class Blocking extends Call<Void> {
    private final Engine engine;
    private final Thread caller = Thread.currentThread();
    private volatile boolean hasEnded;

    Blocking(Engine engine, Step[] steps) {
      super(engine, steps);
      this.engine = engine;
    }

    @Override
    void signal() {
      engine.release(this);
      hasEnded = true;
      LockSupport.unpark(caller);
    }

    /**
     * The I/O thread keeps the deadline. An interrupt is kept for later: the wait is short, and a
     * thread that is being stopped must still learn whether its invalidation worked.
     */
    void await() {
      boolean wasInterrupted = false;
      while (!hasEnded) {
        LockSupport.park(this);
        wasInterrupted |= Thread.interrupted();
      }
      if (wasInterrupted) {
        caller.interrupt();
      }
    }
  }

  static class Async<T> extends Call<T> implements Runnable {
    final CompletableFuture<T> future = new CompletableFuture<>();

    private final Engine engine;
    private final Supplier<T> outcome;

    Async(Engine engine, Step[] steps, Supplier<T> outcome) {
      super(engine, steps);
      this.engine = engine;
      this.outcome = outcome;
    }

    @Override
    void signal() {
      engine.callBack(this);
    }

    @Override
    public void run() {
      engine.release(this);
      try {
        future.complete(outcome.get());
      } catch (RuntimeException | Error failure) {
        future.completeExceptionally(failure);
      }
    }
  }
}
