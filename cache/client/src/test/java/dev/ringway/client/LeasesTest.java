package dev.ringway.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One load for each missing key, and never an old value. */
class LeasesTest extends Contract {
  /** What can happen to a key while it is being loaded. */
  enum Upset {
    INVALIDATE,
    INVALIDATE_ALL,
    EVICT
  }

  private void upset(Upset how, Cache<String, String> through) {
    switch (how) {
      case INVALIDATE -> through.invalidate("k");
      case INVALIDATE_ALL -> through.invalidateAll();
      case EVICT -> evict("k");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLoadThatBeganBeforeAnInvalidationIsNotStored(Upset how) throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = on(here).build(loader);
    CompletableFuture<String> early = cache.getAsync("k");
    CompletableFuture<String> load = loader.next();

    upset(how, on(there).build());
    load.complete("old");

    assertThat(early.join()).isEqualTo("old");
    assertThat(cache.lookup("k")).isNull();
  }

  @ParameterizedTest
  @EnumSource
  void aCallerAfterAnInvalidationNeitherJoinsNorYieldsToTheEarlierLoad(Upset how) throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = on(here).build(loader);
    CompletableFuture<String> early = cache.getAsync("k");
    CompletableFuture<String> first = loader.next();
    upset(how, on(there).build());
    CompletableFuture<String> late = cache.getAsync("k");
    CompletableFuture<String> second = loader.next();

    first.complete("old");
    early.join();
    assertThat(cache.lookup("k")).isNull();
    second.complete("new");

    assertThat(late.join()).isEqualTo("new");
    assertThat(cache.getIfPresent("k")).isEqualTo("new");
  }

  @Test
  void aPutDuringALoadWins() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = on(here).build(loader);
    CompletableFuture<String> early = cache.getAsync("k");
    CompletableFuture<String> load = loader.next();
    on(there).<String>build().put("k", "new");
    load.complete("old");
    early.join();
    assertThat(cache.get("k")).isEqualTo("new");
  }

  @Test
  void aLeaseIsRenewedWhileItsLoadRunsAndStillLetsTheResultIn() throws Exception {
    HeldLoader loader = new HeldLoader();
    CacheParts<String, String> parts =
        ((RemoteCache<String, String>) withAgeingValue(loader)).parts;
    assertThat(on(there).lease(ofMillis(100)).build(loader).get("k")).isEqualTo("old");
    CompletableFuture<String> load = loader.next();
    long wellPastItsLife = System.currentTimeMillis() + 200;
    Rig.soon()
        .until(
            () -> {
              Read<String> read = parts.read("k");
              here.engine().call(read);
              return read.current().isLeasedAt(wellPastItsLife);
            });
    load.complete("new");
    Rig.soon().until(() -> "new".equals(on(here).build().getIfPresent("k")));
  }

  @Test
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = ".*")
  void othersWaitForALoadThatOutlastsItsLease() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = on(here).build(loader);
    CompletableFuture<String> mine = cache.getAsync("k");
    CompletableFuture<String> load = loader.next();
    CompletableFuture<String> theirs = on(there).build(loader).getAsync("k");

    Rig.soon().during(ofSeconds(5)).until(() -> loader.calls() == 1);
    load.complete("v");

    assertThat(List.of(mine.join(), theirs.join())).containsOnly("v");
  }

  @Test
  void aHolderThatDiesBlocksNobodyForLong() throws Exception {
    HeldLoader loader = new HeldLoader();
    CompletableFuture<String> doomed;
    // Its close waits one timeout for the load.
    try (RingwayClient mortal = rig.builder().timeout(ofMillis(700)).connect()) {
      doomed = on(mortal).lease(ofMillis(300)).build(loader).getAsync("k");
      assertThat(loader.next()).isNotDone();
    }
    assertThatThrownBy(doomed::join).hasMessageContaining("closed");
    assertThat(on(there).<String>build().get("k", key -> "v")).isEqualTo("v");
  }

  @Test
  void aFailedLoadFailsItsWaitersHereAndFreesTheKeyAtOnce() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = on(here).lease(ofMinutes(60)).build(loader);
    CompletableFuture<String> mine = cache.getAsync("k");
    CompletableFuture<String> load = loader.next();
    CompletableFuture<String> theirs = on(there).build((String key) -> "theirs").getAsync("k");

    load.completeExceptionally(new IOException("no database"));

    assertThatThrownBy(mine::join)
        .hasCauseInstanceOf(SourceFailedException.class)
        .hasRootCauseMessage("no database");
    assertThat(theirs.join()).isEqualTo("theirs");
    assertThat(cache.stats().loadFailures()).isEqualTo(1);
  }

  @Test
  void bulkLoadsThatOverlapLoadEachKeyOnceAndNeverWaitForEachOther() throws Exception {
    List<String> loaded = new CopyOnWriteArrayList<>();
    Loader<String, String> loader =
        Loader.bulk(
            keys -> {
              loaded.addAll(keys);
              return valuesOf(keys.stream().filter(key -> !key.equals("key0")).toList());
            });
    Threads.run(
        4,
        thread -> {
          List<String> keys = new ArrayList<>(keys(300));
          Collections.shuffle(keys, new Random(thread));
          assertThat(
                  on(thread % 2 == 0 ? here : there)
                      .lease(ofMinutes(60))
                      .build(loader)
                      .getAll(keys))
              .isEqualTo(valuesOf(keys(300).subList(1, 300)));
        });
    assertThat(loaded).containsExactlyInAnyOrderElementsOf(keys(300));
  }

  /** Returns a cache whose key is due for a refresh, and far from its expiry. */
  private LoadingCache<String, String> withAgeingValue(HeldLoader loader) {
    LoadingCache<String, String> cache = on(here).build(loader);
    long expiresAt = System.currentTimeMillis() + 300_000;
    Entry entry =
        new Entry(Entry.Kind.VALUE, 0, 0, expiresAt, 600_000, 0, 0, "old".getBytes(UTF_8));
    CacheParts<String, String> parts = ((RemoteCache<String, String>) cache).parts;
    here.engine().call(parts.put(parts.serverKey("k"), entry));
    return cache;
  }

  @Test
  void aHotValueIsRefreshedOnceWhileItsReadersGoOn() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache = withAgeingValue(loader);
    LoadingCache<String, String> theirs = on(there).build(loader);
    assertThat(cache.get("k")).isEqualTo("old");
    CompletableFuture<String> refresh = loader.next();
    for (int i = 0; i < 20; i++) {
      assertThat(theirs.getAll(List.of("k"))).containsValue("old");
    }
    refresh.complete("new");
    Rig.soon().until(() -> "new".equals(theirs.get("k")));
    assertThat(loader.calls()).isEqualTo(1);
    assertThat(cache.stats().refreshes()).isEqualTo(1);
  }

  @Test
  void aCallersOwnLoaderRefreshesWithinItsCallAndItsFailureCostsNothing() {
    Cache<String, String> cache = withAgeingValue(new HeldLoader());
    assertThat(cache.get("k", key -> "new")).isEqualTo("new");
    assertThat(withAgeingValue(new HeldLoader()).get("k", LeasesTest::fail)).isEqualTo("old");
    assertThat(cache.get("k", key -> "not asked again")).isEqualTo("old");
  }

  @ParameterizedTest
  @EnumSource
  void aRefreshDoesNotSurviveAnInvalidation(Upset how) throws Exception {
    HeldLoader loader = new HeldLoader();
    Cache<String, String> cache = withAgeingValue(loader);
    CompletableFuture<String> refreshing =
        cache.getAsync("k", key -> completedFuture(loader.load(key)));
    CompletableFuture<String> refresh = loader.next();
    upset(how, on(there).build());
    refresh.complete("read before the change");
    refreshing.join();
    assertThat(cache.lookup("k")).isNull();
  }

  private Cache<String, String> withExpiredValue(CacheBuilder<Object, String> builder) {
    Cache<String, String> cache = builder.build();
    cache.put("k", "stale", ofMillis(1));
    Rig.soon().until(() -> cache.lookup("k") == null);
    return cache;
  }

  @Test
  void aStaleValueStandsInForAFailedLoadOnlyIfAskedFor() {
    Cache<String, String> lenient = withExpiredValue(on(here).serveStaleFor(ofMinutes(10)));
    assertThat(lenient.get("k", LeasesTest::fail)).isEqualTo("stale");
    assertThat(lenient.get("k", LeasesTest::fail)).isEqualTo("stale");
    assertThat(lenient.stats().staleServed()).isEqualTo(2);
    assertThatThrownBy(() -> on(here).<String>build().get("k", LeasesTest::fail))
        .isInstanceOf(SourceFailedException.class);
  }

  @ParameterizedTest
  @EnumSource
  void aStaleValueDoesNotSurviveAnInvalidation(Upset how) {
    Cache<String, String> cache = withExpiredValue(on(here).serveStaleFor(ofMinutes(10)));
    Loader<String, String> overtaken =
        key -> {
          upset(how, on(there).build());
          return fail(key);
        };
    assertThatThrownBy(() -> cache.get("k", overtaken)).isInstanceOf(SourceFailedException.class);
    assertThatThrownBy(() -> cache.get("k", LeasesTest::fail))
        .isInstanceOf(SourceFailedException.class);
  }

  private static String fail(String key) throws IOException {
    throw new IOException("no database");
  }
}
