package dev.ringway.node;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The time in Unix milliseconds, read once for each batch of requests instead of for each key. */
final class CachedClock implements LongSupplier {
  private final LongSupplier source;
  private final AtomicLong millis;

  CachedClock(LongSupplier source) {
    this.source = source;
    millis = new AtomicLong(source.getAsLong());
  }

  void refresh() {
    long cached;
    long now;
    // Compare-and-set, so that a thread that was held up cannot put an older time back.
    do {
      cached = millis.get();
      now = source.getAsLong();
    } while (now != cached && !millis.compareAndSet(cached, now));
  }

  @Override
  public long getAsLong() {
    return millis.get();
  }
}
