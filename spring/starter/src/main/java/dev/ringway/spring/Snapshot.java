package dev.ringway.spring;

import org.jspecify.annotations.Nullable;

/**
 * What a transaction reads at {@code REPEATABLE READ} or stricter: rows that may be as old as the
 * transaction, and so older than its misses.
 *
 * @param beganNanos null if its manager has not told
 */
record Snapshot(@Nullable Long beganNanos) {
  /** Whether any eviction that the snapshot has missed would have removed the basis. */
  boolean isGuardedBy(@Nullable Basis basis) {
    return beganNanos != null
        && basis instanceof Stored.Mark mark
        && SeenMarks.since(mark) - beganNanos < 0;
  }
}
