package dev.ringway.insight;

import java.util.ArrayDeque;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The samples of one pool, and what they tell. Safe to share between threads. */
public final class Insight {
  private static final int HIT_RATE_SECONDS = 60;

  private record Reading(int second, Reads reads) {}

  private final Supplier<Reads> reads;
  private final AccessLog log;
  private final Sizer sizer;
  private final HotKeys hotKeys = new HotKeys();
  private final LargeKeys largeKeys = new LargeKeys();
  private final ArrayDeque<Reading> readings = new ArrayDeque<>();
  private volatile int second;

  /**
   * Starts at second 0.
   *
   * @param capacity the events that the log holds, up to {@link AccessLog#MOST_EVENTS}
   * @param seed chooses the sampled keys
   * @param hits counts those of all keys, as {@code misses} does; any thread may call them
   */
  public Insight(int capacity, long seed, LongSupplier hits, LongSupplier misses) {
    reads = () -> new Reads(hits.getAsLong(), misses.getAsLong());
    log = new AccessLog(capacity, seed, reads);
    sizer = new Sizer(log);
    readings.add(new Reading(0, Reads.NONE));
  }

  public AccessLog log() {
    return log;
  }

  public HotKeys hotKeys() {
    return hotKeys;
  }

  public LargeKeys largeKeys() {
    return largeKeys;
  }

  /** Call it once a second, with the seconds since the start. */
  public synchronized void tick(int now) {
    second = now;
    log.tick(now);
    hotKeys.tick(now);
    largeKeys.tick(now);
    readings.addLast(new Reading(now, reads.get()));
    while (readings.getFirst().second < now - HIT_RATE_SECONDS) {
      readings.removeFirst();
    }
  }

  public KeyReport keys() {
    return hotKeys.reportWith(largeKeys.report());
  }

  /** It may compute for a second, so no thread that serves should call it. */
  public Sizing sizing(PoolMemory pool) {
    return sizer.sizing(pool, second).withHitRate(recentHitRate());
  }

  private synchronized @Nullable Double recentHitRate() {
    Reads recent = reads.get().since(readings.getFirst().reads);
    return recent.all() == 0 ? null : (double) recent.hits() / recent.all();
  }
}
