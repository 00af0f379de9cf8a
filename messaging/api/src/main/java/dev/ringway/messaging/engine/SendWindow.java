package dev.ringway.messaging.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** Bounds the unconfirmed sends to one destination. */
final class SendWindow {
  /** Few enough for a healthy broker to confirm the last of them well before its deadline. */
  private static final int MAX_SENDS = 10_000;

  private final long maxBytes;
  private long bytes;
  private int sends;
  private int waiters;

  SendWindow(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Takes room, and returns false if there is none by the deadline. */
  synchronized boolean enter(int size, long deadline) throws InterruptedException {
    while (sends > 0 && (sends >= MAX_SENDS || bytes + size > maxBytes)) {
      if (!waitUntil(deadline)) {
        return false;
      }
    }
    sends++;
    bytes += size;
    return true;
  }

  synchronized void leave(int size) {
    sends--;
    bytes -= size;
    // Waking a producer for each single place would cost more than the send.
    if (waiters > 0 && sends < MAX_SENDS * 0.9) {
      notifyAll();
    }
  }

  synchronized void awaitEmpty(long deadline) throws InterruptedException {
    boolean inTime = true;
    while (sends > 0 && inTime) {
      inTime = waitUntil(deadline);
    }
  }

  private boolean waitUntil(long deadline) throws InterruptedException {
    long left = deadline - System.nanoTime();
    if (left <= 0) {
      return false;
    }
    waiters++;
    try {
      NANOSECONDS.timedWait(this, left);
    } finally {
      waiters--;
    }
    return true;
  }
}
