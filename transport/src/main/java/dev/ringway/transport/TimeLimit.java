package dev.ringway.transport;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A moment up to which a thread that is stopping a server waits. Never wait on a loop. */
public final class TimeLimit {
  private static final long POLL_NANOS = Duration.ofMillis(10).toNanos();

  private final long endNanos;

  private TimeLimit(long endNanos) {
    this.endNanos = endNanos;
  }

  public static TimeLimit after(Duration time) {
    return new TimeLimit(System.nanoTime() + time.toNanos());
  }

  public boolean hasPassed() {
    return System.nanoTime() - endNanos >= 0;
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
  }

  public static void sleep(Duration time) {
    after(time).await(() -> false);
  }

  /** Waits for the condition, and returns false if the limit came first. */
  public boolean await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (hasPassed()) {
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }
}
