package dev.ringway.writebehind;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.ringway.client.Cache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ledgers of one cache, on the ring. */
final class Ledgers {
  private static final Duration LIFE = Duration.ofDays(28);
  private static final int MAX_CONFLICTS = 200;

  private final Cache<Integer, byte[]> entries;
  private final Clock clock;

  /** This process changes a ledger in turns, so that only other processes cause conflicts. */
  private final Map<Integer, CompletableFuture<?>> latestChange = new HashMap<>();

  Ledgers(RingwayClient client, String cache, Clock clock) {
    entries = client.cache(cache + "-ledgers", Codecs.bytes()).expireAfterWrite(LIFE).build();
    this.clock = clock;
  }

  /** A ledger that is missing or out of reach is incomplete. */
  Map<Integer, Ledger> read(Collection<Integer> buckets) {
    Map<Integer, byte[]> found = entries.getAllPresent(buckets);
    Map<Integer, Ledger> ledgers = new HashMap<>();
    buckets.forEach(bucket -> ledgers.put(bucket, Ledger.read(found.get(bucket), clock.instant())));
    return ledgers;
  }

  /** Changes a ledger atomically. The change may run more than once, and the last run counts. */
  synchronized <T> CompletableFuture<T> change(int bucket, Function<Ledger, T> change) {
    CompletableFuture<T> result =
        latestChange
            .getOrDefault(bucket, completedFuture(null))
            .handle((earlier, failure) -> 0)
            .thenCompose(conflicts -> attempt(bucket, change, conflicts));
    latestChange.put(bucket, result);
    return result;
  }

  private <T> CompletableFuture<T> attempt(int bucket, Function<Ledger, T> change, int conflicts) {
    if (conflicts == MAX_CONFLICTS) {
      return failedFuture(
          new IllegalStateException("too many processes write the same keys at once"));
    }
    return entries
        .getIfPresentAsync(bucket)
        .thenCompose(
            before -> {
              Ledger ledger = Ledger.read(before, clock.instant());
              T result = change.apply(ledger);
              return replace(bucket, before, ledger.toBytes())
                  .thenCompose(
                      isStored ->
                          isStored
                              ? completedFuture(result)
                              : attempt(bucket, change, conflicts + 1));
            });
  }

  private CompletableFuture<Boolean> replace(int bucket, byte @Nullable [] before, byte[] after) {
    if (before == null) {
      return entries.putIfAbsentAsync(bucket, after).thenApply(other -> other == null);
    }
    return Arrays.equals(before, after)
        ? completedFuture(true)
        : entries.compareAndSetAsync(bucket, before, after);
  }
}
