package dev.ringway.client;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what a cache does, and logs what must not pass unseen. */
final class Tally {
  private static final Logger LOG = LoggerFactory.getLogger(RingwayClient.class);
  private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

  final LongAdder hits = new LongAdder();
  final HitCounter nearHits = new HitCounter();
  final LongAdder misses = new LongAdder();
  final LongAdder loads = new LongAdder();
  final LongAdder loadFailures = new LongAdder();
  final LongAdder loadNanos = new LongAdder();
  final LongAdder refreshes = new LongAdder();
  final LongAdder shed = new LongAdder();
  final LongAdder staleServed = new LongAdder();
  final LongAdder filtered = new LongAdder();
  final LongAdder undecodable = new LongAdder();
  final LongAdder errors = new LongAdder();

  private final String cache;
  private final LongAdder failedWrites = new LongAdder();
  private final AtomicLong nextWriteWarning = new AtomicLong(System.nanoTime());
  private final AtomicLong nextStoreWarning = new AtomicLong(System.nanoTime());

  Tally(String cache) {
    this.cache = cache;
  }

  void loaded(long beganNanos, boolean hasFailed) {
    loadNanos.add(System.nanoTime() - beganNanos);
    loadFailures.add(hasFailed ? 1 : 0);
    loads.increment();
  }

  /** Also logs it, since nobody may be looking at its future. */
  void writeFailed(Throwable failure) {
    failedWrites.increment();
    warn(
        nextWriteWarning,
        "a write or an invalidation failed, so it may hold an old value",
        failure);
  }

  /** The caller gets its value all the same, so only the log can tell why nothing is cached. */
  void couldNotStore(Throwable failure) {
    errors.increment();
    warn(nextStoreWarning, "a loaded value cannot be stored", failure);
  }

  private void warn(AtomicLong next, String what, Throwable failure) {
    long due = next.get();
    long now = System.nanoTime();
    if (now - due >= 0 && next.compareAndSet(due, now + QUIET_NANOS)) {
      LOG.warn("In cache '{}', {}: {}", cache, what, Futures.unwrap(failure).getMessage());
    }
  }

  CacheStats snapshot() {
    long near = nearHits.sum();
    return new CacheStats(
        hits.sum() + near,
        misses.sum(),
        loads.sum(),
        loadFailures.sum(),
        Duration.ofNanos(loadNanos.sum()),
        refreshes.sum(),
        shed.sum(),
        staleServed.sum(),
        filtered.sum(),
        undecodable.sum(),
        errors.sum(),
        failedWrites.sum(),
        near);
  }
}
