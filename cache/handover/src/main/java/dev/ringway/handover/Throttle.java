package dev.ringway.handover;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Paces the sweeps of all servers together. It limits their rate, in which a large value counts as
 * several keys, and what is on its way, so that the leader's memory does not depend on the data.
 */
final class Throttle {
  static final int BYTES_PER_KEY = 16 * 1024;

  private static final long SECOND = 1_000_000_000;
  private static final long LONGEST_WAIT = SECOND / 10;

  /** Small, frequent batches keep clients' requests from queueing behind one at a server. */
  private static final int BATCHES_PER_SECOND = 1000;

  private static final int LARGEST_BATCH = 256;
  private static final int FIRST_WINDOW = 16;
  private static final int WIDEST_WINDOW = 2048;
  private static final int WINDOW_BYTES = 8 << 20;

  /** Under a limit, no more is on its way than the rate allows in this part of a second. */
  private static final int WINDOWS_PER_SECOND = 200;

  /** A limited sweep begins at this rate and doubles it each second, while cold code warms up. */
  private static final double FIRST_RATE = 2000;

  private final LongSupplier rate;
  private int window = FIRST_WINDOW;
  private int underWay;

  /** How many keys the rate has yet to make up for. */
  private double debt;

  private long settledNanos = System.nanoTime();
  private long begunNanos = settledNanos;

  /** Takes the keys per second, or 0 for no limit. */
  Throttle(LongSupplier rate) {
    this.rate = rate;
  }

  private long limit() {
    double seconds = (double) Math.max(0, settledNanos - begunNanos) / SECOND;
    return (long) Math.min((double) rate.getAsLong(), FIRST_RATE * Math.pow(2, seconds));
  }

  synchronized int batchSize() {
    long limit = limit();
    long wanted =
        Math.min(
            Math.min(LARGEST_BATCH, window / 2),
            limit == 0 ? LARGEST_BATCH : limit / BATCHES_PER_SECOND);
    return (int) Math.max(1, wanted);
  }

  /** Waits until these keys may go. Each must then be passed to {@link #done}. */
  void acquire(int keys) throws InterruptedException {
    for (long nanos = tryAcquire(keys); nanos > 0; nanos = tryAcquire(keys)) {
      LockSupport.parkNanos(Math.min(nanos, LONGEST_WAIT));
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  /** Returns how long the rate asks to wait, or 0 if the keys have been admitted. */
  private synchronized long tryAcquire(int keys) throws InterruptedException {
    while (underWay > 0 && underWay + keys > window) {
      wait();
    }
    long now = System.nanoTime();
    if (now - settledNanos > SECOND) {
      begunNanos = now;
    }
    long limit = limit();
    // One batch of credit makes up for waking late.
    debt = limit == 0 ? 0 : Math.max(-keys, debt - (double) (now - settledNanos) * limit / SECOND);
    settledNanos = now;
    if (debt > 0) {
      return 1 + (long) (debt * SECOND / limit);
    }
    debt += keys;
    underWay += keys;
    return 0;
  }

  synchronized void done(int keys, long bytes, long largestBytes) {
    underWay -= keys;
    debt += (double) bytes / BYTES_PER_KEY;
    long fitting = WINDOW_BYTES / Math.max(1, largestBytes);
    long limit = limit();
    long widest =
        limit == 0
            ? WIDEST_WINDOW
            : Math.min(WIDEST_WINDOW, FIRST_WINDOW + limit / WINDOWS_PER_SECOND);
    window = (int) Math.max(1, Math.min(Math.min(fitting, widest), window + keys));
    notifyAll();
  }
}
