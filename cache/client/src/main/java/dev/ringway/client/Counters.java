package dev.ringway.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Named counters that every process can add to atomically. A counter begins at 0 and lasts for a
 * fixed time from its first addition. Like anything in a cache, it can be evicted sooner.
 */
public final class Counters {
  private final Engine engine;
  private final ServerKeys keys;
  private final long lifeMillis;

  Counters(Engine engine, String name, Duration life) {
    this.engine = engine;
    keys = ServerKeys.ofCounters(name);
    lifeMillis = Limits.life("a counter's life", life).toMillis();
  }

  /** Adds a number, which may be negative, and returns the sum. A failed call is not repeated. */
  public long add(String key, long delta) {
    Count step = new Count.Add(keys.of(key), delta, lifeMillis);
    engine.call(step);
    return step.result();
  }

  public CompletableFuture<Long> addAsync(String key, long delta) {
    Count step = new Count.Add(keys.of(key), delta, lifeMillis);
    return engine.submit(step::result, step);
  }

  /** Returns the count. Unlike a cache's read, it fails while the server is down. */
  public long get(String key) {
    Count step = new Count.Get(keys.of(key));
    engine.call(step);
    return step.result();
  }

  public CompletableFuture<Long> getAsync(String key) {
    Count step = new Count.Get(keys.of(key));
    return engine.submit(step::result, step);
  }

  public void reset(String key) {
    Futures.await(resetAsync(key));
  }

  public CompletableFuture<Void> resetAsync(String key) {
    return engine.run(new Delete(keys.of(key)));
  }
}
