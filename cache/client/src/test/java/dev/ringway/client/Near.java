package dev.ringway.client;

import static dev.ringway.client.Rig.soon;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Finds out from outside whether a cache serves a key from its near copy. */
final class Near {
  private Near() {}

  /** Repeats a read until this {@code nanoTime}, and says whether it ever gave true. */
  static boolean readsUntil(long endNanos, BooleanSupplier read) {
    AtomicBoolean wasTrue = new AtomicBoolean();
    soon()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              wasTrue.compareAndSet(false, read.getAsBoolean());
              return System.nanoTime() - endNanos > 0;
            });
    return wasTrue.get();
  }
}
