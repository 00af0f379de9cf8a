package dev.ringway.client;

import static java.time.Duration.ofSeconds;

import dev.failsafe.RateLimiter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The progress of loading keys ahead of their use, one batch at a time. */
public final class WarmUp {
  private static final int BATCHES_PER_SECOND = 10;

  private final CompletableFuture<Void> end = new CompletableFuture<>();
  private final AtomicLong warmed = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();
  private volatile long total = -1;

  WarmUp() {}

  /** Returns how many keys were loaded or found cached so far. */
  public long warmed() {
    return warmed.get();
  }

  /** Returns how many keys were in a load that failed. The warm-up goes on without them. */
  public long failed() {
    return failed.get();
  }

  /** Returns how many keys there are, once that is known. */
  public OptionalLong total() {
    long known = total;
    return known < 0 ? OptionalLong.empty() : OptionalLong.of(known);
  }

  /** Completes at the end. It fails if the stream of keys does; cancelling it stops the warm-up. */
  public CompletableFuture<Void> done() {
    return end;
  }

  /** {@code load} returns how many keys of its batch failed. */
  <K> void run(
      Stream<? extends K> keys, int keysPerSecond, int maxBatch, ToIntFunction<List<K>> load) {
    RateLimiter<Object> rate = RateLimiter.smoothBuilder(keysPerSecond, ofSeconds(1)).build();
    int batchSize = Math.max(1, Math.min(maxBatch, keysPerSecond / BATCHES_PER_SECOND));
    try (keys) {
      Spliterator<? extends K> source = keys.spliterator();
      total = source.getExactSizeIfKnown();
      Iterator<K> rest = Spliterators.iterator(source);
      while (rest.hasNext() && !end.isDone()) {
        List<K> batch = new ArrayList<>();
        while (rest.hasNext() && batch.size() < batchSize) {
          batch.add(rest.next());
        }
        rate.acquirePermits(batch.size());
        int failures = load.applyAsInt(batch);
        failed.addAndGet(failures);
        warmed.addAndGet(batch.size() - failures);
      }
    } catch (InterruptedException closing) {
      end.cancel(false);
    } catch (RuntimeException | Error failure) {
      end.completeExceptionally(failure);
    }
    end.complete(null);
  }
}
