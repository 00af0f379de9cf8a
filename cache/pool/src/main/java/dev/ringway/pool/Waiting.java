package dev.ringway.pool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests on one link that have no reply yet, oldest first, each with when it left. */
final class Waiting {
  private @Nullable ReplyListener[] listeners = new ReplyListener[64];
  private long[] sinceNanos = new long[listeners.length];

  // Positions that only grow; a slot is a position modulo the arrays' length.
  private long head;
  private long stamped;
  private long tail;

  int size() {
    return (int) (tail - head);
  }

  void add(ReplyListener listener) {
    if (size() == listeners.length) {
      grow();
    }
    listeners[slot(tail++)] = listener;
  }

  ReplyListener removeOldest() {
    int slot = slot(head++);
    ReplyListener oldest = Objects.requireNonNull(listeners[slot]);
    listeners[slot] = null;
    return oldest;
  }

  /** Starts the clock for all that were added since the last call, at one reading of it. */
  void stamp(long nowNanos) {
    for (long position = Math.max(stamped, head); position < tail; position++) {
      sinceNanos[slot(position)] = nowNanos;
    }
    stamped = tail;
  }

  /** How long the oldest has waited; 0 if none has begun to. */
  long longestWait(long nowNanos) {
    return head < stamped ? nowNanos - sinceNanos[slot(head)] : 0;
  }

  private int slot(long position) {
    return (int) position & (listeners.length - 1);
  }

  private void grow() {
    @Nullable ReplyListener[] moreListeners = new ReplyListener[2 * listeners.length];
    long[] moreTimes = new long[moreListeners.length];
    for (long position = head; position < tail; position++) {
      int target = (int) position & (moreListeners.length - 1);
      moreListeners[target] = listeners[slot(position)];
      moreTimes[target] = sinceNanos[slot(position)];
    }
    listeners = moreListeners;
    sinceNanos = moreTimes;
  }
}
