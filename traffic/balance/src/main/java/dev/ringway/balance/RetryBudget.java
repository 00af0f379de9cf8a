package dev.ringway.balance;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Keeps retries from multiplying the load on backends that are already failing. Every five requests
 * earn one retry, and so does every tenth of a second. Up to 1,000 are saved up, for the requests
 * that are in flight when a backend dies. Safe on any thread.
 */
public final class RetryBudget {
  private static final long COST = 5;
  private static final long MOST_SAVED = 1000 * COST;
  private static final long FREE_RETRY_NANOS = Duration.ofMillis(100).toNanos();

  private final LongSupplier clock;
  private final AtomicLong saved = new AtomicLong(MOST_SAVED);
  private long nextFreeNanos;

  public RetryBudget() {
    this(System::nanoTime);
  }

  RetryBudget(LongSupplier clock) {
    this.clock = clock;
    nextFreeNanos = clock.getAsLong();
  }

  /** Counts a first attempt. While the budget is full, threads only read it. */
  public void requested() {
    if (saved.get() < MOST_SAVED) {
      saved.incrementAndGet();
    }
  }

  /** Takes one retry out of the budget, if it has one. */
  public synchronized boolean allowsRetry() {
    if (saved.get() >= COST) {
      saved.addAndGet(-COST);
      return true;
    }
    long now = clock.getAsLong();
    if (now - nextFreeNanos < 0) {
      return false;
    }
    nextFreeNanos = now + FREE_RETRY_NANOS;
    return true;
  }
}
