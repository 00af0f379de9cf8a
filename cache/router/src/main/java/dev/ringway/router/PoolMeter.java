package dev.ringway.router;

import dev.ringway.insight.AccessLog;
import dev.ringway.insight.Insight;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolCounts;
import dev.ringway.router.Meter.Count;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Adds up the meters of one pool, and keeps its samples' time. Safe to share between threads. */
final class PoolMeter {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** A log's event takes 16 bytes, and all pools' logs together a sixteenth of the heap at most. */
  private static final int HEAP_BYTES_PER_EVENT = 16 * 16;

  private static final int LEAST_EVENTS = 1 << 15;

  private final Pool pool;
  private final List<Meter> meters = new CopyOnWriteArrayList<>();
  private final Insight insight;
  private final Loop loop;
  private final long startNanos = System.nanoTime();
  private volatile boolean closed;

  /** {@code pools} is how many the router has. */
  PoolMeter(Pool pool, int pools, Loop loop) {
    this.pool = pool;
    this.loop = loop;
    long affordable = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_EVENT / pools;
    insight =
        new Insight(
            (int) Math.min(AccessLog.MOST_EVENTS, Math.max(LEAST_EVENTS, affordable)),
            ThreadLocalRandom.current().nextLong(),
            () -> sum(Count.HITS),
            () -> sum(Count.MISSES));
    loop.execute(this::tick);
  }

  private void tick() {
    if (!closed) {
      insight.tick((int) TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos));
      loop.after(TICK, this::tick);
    }
  }

  Insight insight() {
    return insight;
  }

  void close() {
    closed = true;
  }

  Meter newMeter() {
    Meter meter = new Meter(new Sampler(insight));
    meters.add(meter);
    return meter;
  }

  PoolFigures figures() {
    PoolCounts.Totals links = pool.counts().totals();
    long eofs = sum(Count.CLIENT_EOFS);
    long clientErrors = sum(Count.CLIENT_ERRORS);
    long accepted = sum(Count.CLIENTS);
    return new PoolFigures(
        pool.settings().name(),
        sum(Count.REQUESTS),
        sum(Count.HITS),
        sum(Count.MISSES) + sum(Count.FAILED_READS),
        sum(Count.ERROR_REPLIES) + sum(Count.FORWARD_ERRORS),
        links.timeouts(),
        sum(Count.FORWARD_ERRORS),
        sum(Count.FRAGMENTS),
        accepted - eofs - clientErrors,
        accepted,
        eofs,
        clientErrors,
        links.ejects(),
        links.latency(),
        links.servers());
  }

  private long sum(Count count) {
    long sum = 0;
    for (Meter meter : meters) {
      sum += meter.get(count);
    }
    return sum;
  }
}
