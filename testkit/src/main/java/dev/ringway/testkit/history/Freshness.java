package dev.ringway.testkit.history;

import java.time.Duration;

/**
 * How fresh a cache promises its reads to be.
 *
 * @param lag how long after a write was acknowledged a read may still give what it replaced
 * @param readsAgree whether a value is old as soon as any read has seen a later one
 */
public record Freshness(Duration lag, boolean readsAgree) {
  public static final Freshness AT_ONCE = new Freshness(Duration.ZERO, true);

  /** Of a cache before a database: until its invalidation returns, a write may show or not. */
  public static final Freshness ONCE_ACKNOWLEDGED = new Freshness(Duration.ZERO, false);

  public static Freshness within(Duration lag) {
    return new Freshness(lag, true);
  }

  /** Stretches a read over all the time in which it may take effect, so that one rule fits all. */
  Operation stretch(Operation operation, long now) {
    return operation.request() instanceof Request.Get
        ? operation.between(operation.start() - lag.toNanos(), readsAgree ? operation.end() : now)
        : operation;
  }
}
