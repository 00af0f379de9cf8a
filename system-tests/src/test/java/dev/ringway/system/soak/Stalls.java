package dev.ringway.system.soak;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ringway.testkit.Daemons;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Notices when this JVM has not been running, as after SIGSTOP or on a crowded machine. */
final class Stalls {
  private static final long TICK_MILLIS = 100;
  private static final long LONGEST_GAP = Duration.ofMillis(300).toNanos();
  private static final long LATELY = Duration.ofMillis(500).toNanos();

  private volatile long lastTick = System.nanoTime();
  private volatile long lastStall = lastTick;

  Stalls() {
    Future<?> unused =
        Executors.newSingleThreadScheduledExecutor(Daemons.named("stalls"))
            .scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, MILLISECONDS);
  }

  /** Repeats the read until it has ended with no stall shortly before. */
  <T> T apartFrom(Supplier<T> read) {
    while (true) {
      T result = read.get();
      if (!wasHeldUpLately()) {
        return result;
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(TICK_MILLIS));
    }
  }

  private boolean wasHeldUpLately() {
    long now = System.nanoTime();
    return now - lastTick > LONGEST_GAP || now - lastStall < LATELY;
  }

  private void tick() {
    long now = System.nanoTime();
    if (now - lastTick > LONGEST_GAP) {
      lastStall = now;
    }
    lastTick = now;
  }
}
