package dev.ringway.client;

import static java.time.Duration.ofMinutes;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The guards by the numbers. {@code -Dringway.fullMatrix} runs them at full size. */
class ExperimentsTest extends Contract {
  private static final int SIZE = Rig.IS_FULL ? 100_000 : 2_000;
  private static final int PROCESSES = 4;
  private static final int RACES_AT_ONCE = 100;

  @Test
  void twoHundredThreadsThatMissOneKeyCauseOneLoad() throws Exception {
    assertThat(Rig.IS_FULL ? stampedeOfProcesses() : stampedeOfClients()).isEqualTo(1);
  }

  private long stampedeOfClients() throws Exception {
    List<Cache<String, String>> caches =
        Stream.of(here, there, rig.client(), rig.client())
            .map(client -> on(client).lease(Rig.PATIENT).<String>build())
            .toList();
    Loader<String, String> untilAllHaveMissed =
        key -> {
          Rig.soon().until(() -> sum(caches, CacheStats::misses) == PROCESSES * Probe.THREADS);
          return "v";
        };
    Threads.run(
        PROCESSES * Probe.THREADS,
        thread ->
            assertThat(caches.get(thread % PROCESSES).get("k", untilAllHaveMissed)).isEqualTo("v"));
    return sum(caches, CacheStats::loads);
  }

  private static long sum(List<Cache<String, String>> caches, Function<CacheStats, Long> figure) {
    return caches.stream().map(Cache::stats).mapToLong(figure::apply).sum();
  }

  private long stampedeOfProcesses() throws Exception {
    List<String> addresses = rig.servers().stream().map(Server::address).toList();
    List<Probe> jvms = new ArrayList<>();
    for (int i = 0; i < PROCESSES; i++) {
      jvms.add(rig.own(Probe.start(kind.servers, addresses, name)));
    }
    AtomicLong loads = new AtomicLong();
    Threads.run(
        PROCESSES,
        jvm -> loads.addAndGet(Long.parseLong(jvms.get(jvm).ask("stampede " + PROCESSES))));
    return loads.get();
  }

  @Test
  void readsOfAbsentKeysLoadEachOnce() throws Exception {
    LoadingCache<String, String> cache =
        on(here).cacheAbsentFor(ofMinutes(10)).lease(Rig.PATIENT).build(key -> null);
    Threads.run(
        10,
        thread -> {
          for (int read = 0; read < SIZE / 10; read++) {
            assertThat(cache.get("absent" + read % 100)).isNull();
          }
        });
    assertThat(cache.stats().loads()).isEqualTo(100);
  }

  @Test
  void racesOfLoadUpdateAndInvalidateLeaveNoOldValue() {
    long seed = 5;
    Random random = new Random(seed);
    Cache<String, String> reader = on(here).maxConcurrentLoads(2 * RACES_AT_ONCE).build();
    Cache<String, String> updater = on(there).build();
    List<String> keys = keys(RACES_AT_ONCE);
    for (int done = 0; done < SIZE; done += RACES_AT_ONCE) {
      if (random.nextInt(4) > 0) {
        updater.invalidateAll(keys);
      }
      boolean clearsAll = random.nextInt(10) == 0;
      List<Race> races = new ArrayList<>();
      for (String key : keys) {
        races.add(new Race(key, done, random.nextInt(3), clearsAll ? 0 : 1 + random.nextInt(2)));
      }
      races.forEach(race -> race.run(reader, updater));
      if (clearsAll) {
        Futures.allOf(races.stream().map(race -> race.updated).toList()).join();
        updater.invalidateAll();
        races.forEach(race -> race.invalidated.complete(null));
      }
      Futures.allOf(races.stream().map(race -> race.end).toList()).join();
      String newest = Integer.toString(done + RACES_AT_ONCE);
      assertThat(updater.getAllPresent(keys).values())
          .as("seed %d, after %d rounds", seed, done)
          .isSubsetOf(newest);
    }
    assertThat(reader.stats().loads()).isGreaterThan(SIZE / 2);
  }

  /** One key's round: a read, an update with its invalidation, and a read after that. */
  private static final class Race {
    final CompletableFuture<Void> updated = new CompletableFuture<>();
    final CompletableFuture<Void> invalidated = new CompletableFuture<>();
    CompletableFuture<?> end;

    private final String key;
    private final AtomicInteger row;

    /** The load is free, returns with the update, or returns only after the invalidation. */
    private final int timing;

    /** The whole cache is invalidated, the key is, or its new value is put. */
    private final int cure;

    Race(String key, int version, int timing, int cure) {
      this.key = key;
      row = new AtomicInteger(version);
      this.timing = timing;
      this.cure = cure;
    }

    void run(Cache<String, String> reader, Cache<String, String> updater) {
      CompletableFuture<Void> hasRead = new CompletableFuture<>();
      CompletableFuture<String> early =
          reader.getAsync(
              key,
              same -> {
                String value = row.toString();
                hasRead.complete(null);
                return List.of(hasRead, updated, invalidated).get(timing).thenApply(go -> value);
              });
      CompletableFuture<?> begin =
          timing == 0 ? completedFuture(null) : CompletableFuture.anyOf(hasRead, early);
      Futures.whenDone(begin, () -> update(updater));
      CompletableFuture<?> late =
          invalidated
              .thenCompose(done -> reader.getAsync(key, same -> completedFuture(row.toString())))
              .thenAccept(value -> assertThat(value).isEqualTo(row.toString()));
      end = CompletableFuture.allOf(early, late);
    }

    private void update(Cache<String, String> updater) {
      row.addAndGet(RACES_AT_ONCE);
      updated.complete(null);
      if (cure > 0) {
        Futures.relay(
            cure == 1 ? updater.invalidateAsync(key) : updater.putAsync(key, row.toString()),
            invalidated,
            Runnable::run);
      }
    }
  }
}
