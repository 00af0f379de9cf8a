package dev.ringway.store;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * When a shard's keys were last used, which their items have no room for.
 *
 * <p>Nothing is kept until somebody first asks, and that moment counts as a use of every key. Keys
 * share the slots of a small table, so an answer can be too low but never too high.
 */
final class LastUses {
  private static final int SLOTS = 1 << 16;

  private final LongSupplier clock;
  private int @Nullable [] secondsAfterStart;
  private long startSeconds;

  LastUses(LongSupplier clock) {
    this.clock = clock;
  }

  void note(long hash) {
    if (secondsAfterStart != null) {
      secondsAfterStart[slot(hash)] = now();
    }
  }

  int secondsSince(long hash) {
    if (secondsAfterStart == null) {
      secondsAfterStart = new int[SLOTS];
      startSeconds = clock.getAsLong() / 1000;
    }
    return Math.max(0, now() - secondsAfterStart[slot(hash)]);
  }

  private int now() {
    return (int) (clock.getAsLong() / 1000 - startSeconds);
  }

  private static int slot(long hash) {
    return (int) hash & (SLOTS - 1);
  }
}
