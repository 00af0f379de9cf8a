package dev.ringway.node;

import dev.ringway.protocol.Deadline;
import org.jspecify.annotations.Nullable;

/**
 * Stops a request whose deadline has passed, on one thread.
 *
 * <p>The clock is read while the request holds its key's lock. A thread that is frozen just after
 * that still writes before any newer request can, so it never replaces a newer value.
 */
final class DeadlineGuard {
  /** Ends a request before it has read or changed anything. */
  static final class TooLate extends RuntimeException {
    private static final long serialVersionUID = 1;

    private TooLate() {
      super(null, null, false, false);
    }
  }

  private @Nullable Deadline unchecked;
  private boolean wasInTime;

  /** Begins a batch, or the part of one that may have another deadline. */
  void reset() {
    unchecked = null;
    wasInTime = false;
  }

  /** Begins a request that has a deadline. Reads rely on an earlier check in their batch. */
  void watch(Deadline deadline, boolean onlyReads) {
    unchecked = onlyReads && wasInTime ? null : deadline;
  }

  /** Throws {@link TooLate}, only on the first call for a request. */
  void check() {
    if (unchecked != null) {
      wasInTime = !unchecked.hasPassed();
      unchecked = null;
      if (!wasInTime) {
        throw new TooLate();
      }
    }
  }
}
