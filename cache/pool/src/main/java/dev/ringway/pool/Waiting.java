package dev.ringway.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests on one link that have no reply yet, oldest first, each with when it left. */
final class Waiting {
  private @Nullable ReplyListener[] listeners = new ReplyListener[64];
  private long[] sinceNanos = new long[listeners.length];

  // A slot is a position modulo the arrays' length, and an index counts from the head.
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

  /** Whether the clock of the request at this index has been started. */
  boolean hasBegun(int index) {
    return head + index < stamped;
  }

  long sinceNanos(int index) {
    return sinceNanos[slot(head + index)];
  }

  ReplyListener at(int index) {
    return Objects.requireNonNull(listeners[slot(head + index)]);
  }

  void replace(int index, ReplyListener listener) {
    listeners[slot(head + index)] = listener;
  }

  /** Takes out all from this index on, and returns them oldest first. */
  List<ReplyListener> removeFrom(int index) {
    List<ReplyListener> removed = new ArrayList<>();
    for (int i = index; i < size(); i++) {
      removed.add(at(i));
      listeners[slot(head + i)] = null;
    }
    tail = head + index;
    stamped = Math.min(stamped, tail);
    return removed;
  }

  long head() {
    return head;
  }

  long tail() {
    return tail;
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
