package dev.ringway.transport;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Lets something, such as a line in the log, happen once in a period. Safe on any thread. */
final class Hush {
  private final long periodNanos;
  private final AtomicLong untilNanos = new AtomicLong(System.nanoTime());

  Hush(Duration period) {
    periodNanos = period.toNanos();
  }

  /** If it is, the next period begins. */
  boolean isOver() {
    long now = System.nanoTime();
    long until = untilNanos.get();
    return now - until >= 0 && untilNanos.compareAndSet(until, now + periodNanos);
  }
}
