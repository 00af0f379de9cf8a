package dev.ringway.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Named counters that every process can add to atomically. A counter begins at 0 and lasts for a
 * fixed time from its first addition. Like anything in a cache, it can be evicted sooner.
 */
public final class Counters {
  private final Engine engine;
  private final ServerKeys keys;
  private final long lifeMillis;
  private final Tally tally;

  Counters(Engine engine, String name, Duration life) {
    this.engine = engine;
    keys = ServerKeys.ofCounters(name);
    lifeMillis = Limits.life("a counter's life", life).toMillis();
    tally = new Tally(name);
  }

  /** Adds a number, which may be negative, and returns the sum. A failed call is not repeated. */
  public long add(String key, long delta) {
    Count step = new Count.Add(keys.of(key), delta, lifeMillis);
    return write(step::result, step);
  }

  public CompletableFuture<Long> addAsync(String key, long delta) {
    Count step = new Count.Add(keys.of(key), delta, lifeMillis);
    return writeAsync(step::result, step);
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
    Step step = new Delete(keys.of(key));
    this.<@Nullable Void>write(() -> succeeded(step), step);
  }

  public CompletableFuture<Void> resetAsync(String key) {
    Step step = new Delete(keys.of(key));
    return this.<@Nullable Void>writeAsync(() -> succeeded(step), step);
  }

  /** Returns how many additions and resets have failed. They are also logged. */
  public long failedWrites() {
    return tally.snapshot().failedWrites();
  }

  private static @Nullable Void succeeded(Step step) {
    step.requireSuccess();
    return null;
  }

  private <T extends @Nullable Object> T write(Supplier<T> outcome, Step step) {
    return tallied(
        () -> {
          engine.call(step);
          return outcome.get();
        });
  }

  private <T extends @Nullable Object> CompletableFuture<T> writeAsync(
      Supplier<T> outcome, Step step) {
    return engine.<T>submit(() -> tallied(outcome), tally::writeFailed, step);
  }

  private <T extends @Nullable Object> T tallied(Supplier<T> write) {
    try {
      return write.get();
    } catch (RuntimeException failure) {
      tally.writeFailed(failure);
      throw failure;
    }
  }
}
