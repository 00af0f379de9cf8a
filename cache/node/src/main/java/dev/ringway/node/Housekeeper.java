package dev.ringway.node;

import dev.ringway.store.Store;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The work that is due by the clock: freeing expired items, and a delayed flush. */
final class Housekeeper {
  private static final Duration IDLE = Duration.ofMillis(250);

  /** Between slices of work, so that a mass expiry leaves most of the thread to requests. */
  private static final Duration BUSY = Duration.ofNanos(500_000);

  private static final long NO_FLUSH = Long.MAX_VALUE;

  private final Store store;
  private final CachedClock clock;
  private final Loop loop;
  private final AtomicLong flushAt = new AtomicLong(NO_FLUSH);
  private volatile boolean stopped;

  Housekeeper(Store store, CachedClock clock, Loop loop) {
    this.store = store;
    this.clock = clock;
    this.loop = loop;
  }

  void start() {
    loop.after(IDLE, this::run);
  }

  void stop() {
    stopped = true;
  }

  /**
   * Empties database 0 at this time. As in memcached, it replaces a flush that is still to come.
   */
  synchronized void flushAt(long millis) {
    flush();
    flushAt.set(millis);
    flush();
  }

  /** Returns when a delayed flush is due, or {@link Long#MAX_VALUE}. */
  long delayedFlush() {
    return flushAt.get();
  }

  /** Drops a flush that is not due yet. It takes no lock, so a transaction may call it. */
  void cancelDelayedFlush() {
    flushAt.updateAndGet(millis -> millis > clock.getAsLong() ? NO_FLUSH : millis);
  }

  /** Brings the clock up to date, and runs a flush that is due. Call it outside any key's lock. */
  void catchUp() {
    clock.refresh();
    if (flushAt.get() <= clock.getAsLong()) {
      flush();
    }
  }

  /** Other threads wait here, so none serves an item that the flush has yet to reach. */
  private synchronized void flush() {
    if (flushAt.get() <= clock.getAsLong()) {
      store.databases().clear(0);
      flushAt.set(NO_FLUSH);
    }
  }

  private void run() {
    if (!stopped) {
      catchUp();
      loop.after(store.removeExpired() ? BUSY : IDLE, this::run);
    }
  }
}
