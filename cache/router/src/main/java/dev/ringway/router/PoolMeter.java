package dev.ringway.router;

import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolCounts;
import dev.ringway.router.Meter.Count;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Adds up the meters of one pool. Safe to share between threads. */
final class PoolMeter {
  private final Pool pool;
  private final List<Meter> meters = new CopyOnWriteArrayList<>();

  PoolMeter(Pool pool) {
    this.pool = pool;
  }

  Meter newMeter() {
    Meter meter = new Meter();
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
