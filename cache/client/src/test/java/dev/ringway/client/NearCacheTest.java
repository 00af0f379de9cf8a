package dev.ringway.client;

import static dev.ringway.client.Near.awaitCopy;
import static dev.ringway.client.Near.isCopied;
import static dev.ringway.client.Rig.soon;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.ringway.client.codec.Codecs;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class NearCacheTest extends Contract {
  private static final Duration SHORT = ofMillis(150);

  /** Only its own writes or an announcement can end a copy in the time of a test. */
  private Cache<String, String> near(RingwayClient client) {
    return on(client).nearCache(10_000, ofHours(1)).build();
  }

  /** Sees other clients' writes on any kind of server. */
  private Cache<String, String> current(RingwayClient client) {
    return kind == Rig.Kind.MEMCACHED
        ? on(client).nearCache(10_000, SHORT).build()
        : on(client).nearCache(10_000).build();
  }

  @Test
  void everyFormOfReadIsServedFromOneSharedCopy() {
    LoadingCache<String, String> cache = on(here).nearCache(10, ofHours(1)).build(key -> "loaded");
    cache.get("k");

    soon()
        .untilAsserted(
            () -> {
              String copy = cache.get("k");
              long before = cache.stats().nearHits();
              assertThat(
                      Arrays.asList(
                          cache.getIfPresent("k"),
                          cache.getIfPresentAsync("k").join(),
                          cache.getAsync("k").join(),
                          cache.get("k", key -> "other"),
                          cache.getAll(List.of("k")).get("k"),
                          cache.getAllPresent(List.of("k")).get("k")))
                  .allSatisfy(value -> assertThat(value).isEqualTo("loaded").isSameAs(copy));
              assertThat(cache.stats().nearHits()).isEqualTo(before + 6);
            });
    assertThat(cache.stats().hits()).isGreaterThan(cache.stats().nearHits());
  }

  @Test
  void anotherClientsChangesAreSeen() {
    Cache<String, String> cache = current(here);
    Cache<String, String> other = on(there).build();
    List<Runnable> changes =
        List.of(
            () -> other.put("k", "new"),
            () -> other.invalidate("k"),
            other::invalidateAll,
            () -> evict("k"),
            () -> rig.members.forEach(member -> member.ask("flush_all\r\n", "FLUSHALL")));
    for (Runnable change : changes) {
      other.put("k", "old");
      awaitCopy(cache, "k", "old");

      change.run();

      soon().until(() -> !"old".equals(cache.getIfPresent("k")));
    }
  }

  @Test
  void aKnownAbsenceIsCopiedAndInvalidated() {
    Cache<String, String> cache = current(here);
    Cache<String, String> other = on(there).cacheAbsentFor(ofHours(1)).build();
    other.put("any key é", null);
    awaitCopy(cache, "any key é", null);

    other.put("any key é", "v");

    soon().until(() -> "v".equals(cache.getIfPresent("any key é")));
  }

  @Test
  void aClientReadsItsOwnWritesOfEveryKind() {
    Cache<String, String> cache = near(here);
    Cache<String, String> namesake = on(here).writer((key, value) -> {}).build();
    List<Runnable> writes =
        List.of(
            () -> cache.putAsync("k", "new").join(),
            () -> cache.compareAndSet("k", "old", "new"),
            () -> cache.invalidate("k"),
            cache::invalidateAll,
            () -> namesake.put("k", "new"),
            namesake::invalidateAll);
    for (Runnable write : writes) {
      cache.put("k", "old");
      awaitCopy(cache, "k", "old");

      write.run();

      assertThat(cache.getIfPresent("k")).isNotEqualTo("old");
    }
  }

  @Test
  void theReplyToAnEarlierGetNeverOverwritesAPut() {
    Cache<String, String> cache = near(here);
    List<String> keys = keys(5000);
    cache.putAll(valuesOf(keys));
    awaitCopy(cache, "key0", "of key0");

    List<CompletableFuture<String>> secondGets =
        keys.stream()
            .map(
                key ->
                    cache
                        .getIfPresentAsync(key)
                        .thenCombine(cache.putAsync(key, "new"), (old, done) -> key)
                        .thenCompose(cache::getIfPresentAsync))
            .toList();

    assertThat(secondGets.stream().map(CompletableFuture::join)).containsOnly("new");
    assertThat(cache.getAllPresent(keys).values()).hasSize(5000).containsOnly("new");
  }

  @Test
  void keysThatDifferOnlyInTypeAreInvalidatedTogether() {
    Cache<Object, String> cache = on(here).nearCache(10, ofHours(1)).build();
    cache.put("1", "old");
    awaitCopy(cache, 1, "old");
    awaitCopy(cache, 1L, "old");

    cache.put("1", "new");

    assertThat(cache.getAllPresent(List.of(1, 1L)).values()).containsExactly("new", "new");
  }

  @Test
  void aBadKeyInABulkReadDoesNotKeepTheOthersFromBeingCopied() {
    Cache<String, String> cache = near(here);
    cache.putAll(valuesOf(List.of("a", "b")));
    awaitCopy(cache, "a", "of a");
    cache.getIfPresent("b");
    cache.invalidate("c");

    assertThatNullPointerException()
        .isThrownBy(() -> cache.getAllPresent(Arrays.asList("c", null)));

    on(there).build().put("c", "v");
    awaitCopy(cache, "c", "v");
  }

  @Test
  void aCopyEndsWithItsEntryThoughTheServerKeepsThat() {
    Cache<String, String> cache =
        on(here).nearCache(10, ofHours(1)).serveStaleFor(ofHours(1)).refreshAhead(0).build();
    soon()
        .until(
            () -> {
              cache.put("k", "v", SHORT);
              long expiry = System.nanoTime() + SHORT.toNanos();
              boolean wasCopied = Near.readsUntil(expiry, () -> isCopied(cache, "k"));
              assertThat(cache.getIfPresent("k")).isNull();
              return wasCopied;
            });
  }

  @Test
  void noCopyIsServedPastTheMaximumAge() {
    assumeThat(kind).isEqualTo(Rig.Kind.MEMCACHED);
    Cache<String, String> cache = current(here);
    Cache<String, String> other = on(there).build();
    other.put("k", "old");
    awaitCopy(cache, "k", "old");

    other.put("k", "new");
    Near.readsUntil(System.nanoTime() + SHORT.toNanos(), () -> isCopied(cache, "k"));

    assertThat(cache.getIfPresent("k")).isEqualTo("new");
  }

  @Test
  void theBuilderSaysWhatIsWrong() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on(here).nearCache(0, SHORT))
        .withMessageContaining("maxEntries is 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on(here).nearCache(1, Duration.ZERO))
        .withMessageContaining("maxAge");
    if (kind == Rig.Kind.MEMCACHED) {
      assertThatIllegalStateException()
          .isThrownBy(() -> on(here).nearCache(10))
          .withMessageContaining("needs a maximum age");
    }
  }

  @Test
  void aClosedClientServesNoCopy() {
    RingwayClient client = rig.client();
    Cache<String, String> cache =
        client.cache(name, Codecs.text()).nearCache(9, ofHours(1)).build();
    cache.put("k", "v");
    awaitCopy(cache, "k", "v");

    client.close();

    assertThatIllegalStateException().isThrownBy(() -> cache.getIfPresent("k"));
  }

  /** Each key has one writer, whose values count up, so a read shows how old it is. */
  @Test
  void aRaceBetweenTwoClientsLeavesNoOldCopy() throws Exception {
    List<Cache<String, String>> caches = List.of(current(here), current(there));
    Cache<String, String> servers = on(there).build();
    int writers = 4;
    AtomicIntegerArray oldestAllowed = new AtomicIntegerArray(writers);
    for (int seed = 0; seed < (Rig.IS_FULL ? 500 : 10); seed++) {
      int round = seed;
      Threads.run(
          writers,
          own -> {
            Random random = new Random((long) round * writers + own);
            Cache<String, String> cache = caches.get(own % 2);
            for (int i = 0; i < 60; i++) {
              int key = random.nextInt(writers);
              int floor = key % 2 == own % 2 ? oldestAllowed.get(key) : 0;
              String read = cache.getIfPresent("key" + key);
              assertThat(read == null ? floor : Integer.parseInt(read))
                  .as("after this client's own write, in round %d", round)
                  .isGreaterThanOrEqualTo(floor);
              changeOrNot(cache, own, oldestAllowed, random.nextInt(100));
            }
          });
      for (Cache<String, String> cache : caches) {
        soon()
            .alias("no old copy after round " + round)
            .until(
                () ->
                    cache
                        .getAllPresent(keys(writers))
                        .equals(servers.getAllPresent(keys(writers))));
      }
    }
    assertThat(caches).allMatch(cache -> cache.stats().nearHits() > 0);
  }

  private static void changeOrNot(
      Cache<String, String> cache, int key, AtomicIntegerArray oldestAllowed, int percent) {
    int next = oldestAllowed.get(key) + 1;
    if (percent < 20) {
      cache.put("key" + key, Integer.toString(next));
    } else if (percent < 25) {
      cache.invalidate("key" + key);
    } else if (percent == 25) {
      cache.invalidateAll();
    } else {
      return;
    }
    oldestAllowed.set(key, next);
  }
}
