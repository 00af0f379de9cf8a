package dev.ringway.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** The guards that do not depend on the kind of server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
class GuardsTest {
  @AutoClose private final Rig rig = new Rig(Rig.Kind.NODES, 1);
  private final RingwayClient client = rig.client();

  private CacheBuilder<Object, String> cache() {
    return client.cache(UUID.randomUUID().toString(), Codecs.text()).loadTimeout(Rig.PATIENT);
  }

  @Test
  void livesAreSpreadAndNeverLongerThanAsked() {
    Cache<String, String> cache = cache().expireAfterWrite(ofSeconds(10_000)).build();
    cache.putAll(Contract.valuesOf(Contract.keys(200)));
    List<Long> seconds = new ArrayList<>();
    try (Wire wire = Wire.to(rig.servers().get(0).port())) {
      for (String key : Contract.keys(200)) {
        seconds.add(
            Long.parseLong(
                wire.call("TTL", Rig.serverKey(cache.name(), key)).strip().substring(1)));
      }
    }
    assertThat(Collections.min(seconds)).isBetween(8_900L, 9_200L);
    assertThat(Collections.max(seconds)).isBetween(9_700L, 10_000L);
  }

  @Test
  void aValueThatIsReadLateInItsLifeIsRefreshed() {
    AtomicInteger version = new AtomicInteger();
    LoadingCache<String, String> cache =
        cache()
            .expireAfterWrite(ofSeconds(2))
            .refreshAhead(0.9)
            .build(key -> "v" + version.incrementAndGet());
    Rig.soon().until(() -> cache.get("k") != null && cache.stats().refreshes() > 0);
    assertThat(version).hasValueGreaterThan(1);
  }

  @Test
  void absenceIsNotRememberedIfTurnedOff() {
    LoadingCache<String, String> cache = cache().cacheAbsentFor(Duration.ZERO).build(key -> null);
    assertThat(Arrays.asList(cache.get("k"), cache.get("k"))).containsOnlyNulls();
    assertThat(cache.stats().loads()).isEqualTo(2);
  }

  @Test
  void aBloomFilterKeepsMadeUpKeysFromTheLoaderAndLearnsOfNewOnes() {
    KeyFilter<Integer> existing = KeyFilter.bloom(1_000, 0.01);
    IntStream.range(0, 1_000).forEach(existing::add);
    LoadingCache<Integer, String> cache =
        cache().keyFilter(existing).build(key -> key < 1_000 ? "v" : null);

    assertThat(cache.getAll(IntStream.range(0, 6_000).boxed().toList())).hasSize(1_000);
    assertThat(cache.stats().filtered()).isBetween(4_850L, 5_000L);

    cache.invalidate(-1);
    assertThat(cache.get(-1)).isEqualTo("v");
  }

  @Test
  void loadsPastTheBoundWaitAndThenAreShed() throws Exception {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache =
        cache().maxConcurrentLoads(2).maxWaitingLoads(3).build(loader);
    List<CompletableFuture<String>> calls =
        Contract.keys(10).stream().map(cache::getAsync).toList();
    Rig.soon()
        .until(
            () ->
                calls.stream().filter(CompletableFuture::isDone).count() == 5
                    && loader.calls() == 2);

    for (int i = 0; i < 5; i++) {
      loader.next().complete("v");
    }

    assertThat(
            calls.stream()
                .map(
                    call ->
                        call.exceptionally(shed -> shed.getCause().getClass().getSimpleName())
                            .join()))
        .filteredOn("CacheOverloadedException"::equals)
        .hasSize(5);
    assertThat(cache.stats().shed()).isEqualTo(5);
  }

  @Test
  void aStuckLoadEndsItsCallByTheDeadlineAndKeepsItsPlace() throws Exception {
    HeldLoader loader = new HeldLoader();
    client.counters("connected", ofSeconds(1)).get("k");
    LoadingCache<String, String> cache =
        cache().maxConcurrentLoads(1).lease(Rig.PATIENT).loadTimeout(ofSeconds(1)).build(loader);
    assertThatThrownBy(() -> cache.get("stuck")).isInstanceOf(LoadTimeoutException.class);
    assertThatThrownBy(() -> cache.get("other")).isInstanceOf(CacheOverloadedException.class);

    loader.next().complete("late");

    Rig.soon().until(() -> "late".equals(cache.getIfPresent("stuck")));
    assertThat(loader.calls()).isEqualTo(1);
  }

  @Test
  void theBreakerOpensOnFailuresOfTheSourceOnlyAndClosesByItself() {
    AtomicReference<Exception> fault =
        new AtomicReference<>(new IllegalArgumentException("no such id"));
    Loader<String, String> loader =
        key -> {
          if (fault.get() != null) {
            throw fault.get();
          }
          return "v";
        };
    LoadingCache<String, String> cache =
        cache()
            .circuitBreaker(3, ofSeconds(1))
            .breakOn(IOException.class::isInstance)
            .build(loader);
    for (int i = 0; i < 8; i++) {
      fault.set(i < 5 ? fault.get() : new IOException("no database"));
      assertThatThrownBy(() -> cache.get("k"))
          .isInstanceOf(SourceFailedException.class)
          .hasCause(fault.get());
    }
    Rig.soon()
        .until(() -> catchThrowable(() -> cache.get("k")) instanceof CacheOverloadedException);
    fault.set(null);
    Rig.soon()
        .ignoreException(CacheOverloadedException.class)
        .until(() -> "v".equals(cache.get("k")));
    assertThat(cache.get("next")).isEqualTo("v");
  }

  @Test
  void aWarmUpKeepsToItsRateReportsProgressAndSignalsReadiness() {
    CompletableFuture<Void> go = new CompletableFuture<>();
    LoadingCache<String, String> cache =
        cache()
            .build(
                Loader.bulk(
                    keys -> {
                      go.join();
                      if (keys.contains("key299")) {
                        throw new IOException("no database");
                      }
                      return Contract.valuesOf(keys);
                    }));
    long began = System.nanoTime();
    WarmUp warmUp = cache.warmUp(Contract.keys(300), 500);
    assertThat(client.isReady()).isFalse();
    go.complete(null);
    warmUp.done().join();

    assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThan(ofMillis(500));
    assertThat(client.isReady()).isTrue();
    assertThat(warmUp.total()).hasValue(300);
    assertThat(List.of(warmUp.warmed(), warmUp.failed())).containsExactly(250L, 50L);
    assertThat(cache.getAllPresent(Contract.keys(300))).hasSize(250);
  }

  @Test
  void aWarmUpOfAnEndlessStreamStopsWhenCancelledAndClosesIt() {
    AtomicBoolean isClosed = new AtomicBoolean();
    LoadingCache<Integer, String> cache = cache().build(key -> "v");
    WarmUp warmUp =
        cache.warmUp(Stream.iterate(0, i -> i + 1).onClose(() -> isClosed.set(true)), 1000);
    Rig.soon().until(() -> warmUp.warmed() > 0);
    warmUp.done().cancel(false);
    Rig.soon().untilTrue(isClosed);
    assertThat(warmUp.total()).isEmpty();
  }

  @Test
  void aLoadedValueThatIsTooLargeIsReturnedAndNotCached() {
    LoadingCache<String, String> cache =
        cache().lease(ofMinutes(60)).build(key -> "x".repeat(1_000_001));
    assertThat(cache.get("k")).hasSize(1_000_001);
    assertThat(cache.get("k")).hasSize(1_000_001);
    assertThat(cache.stats().errors()).isEqualTo(2);
  }

  @Test
  void aKeyOfAnyTypeWorksOnceItHasAText() {
    record Pair(int left, int right) {}
    assertThatThrownBy(() -> cache().build().put(new Pair(1, 2), "v"))
        .hasMessageContaining("set keyText");
    Cache<Pair, String> cache =
        cache().keyText((Pair pair) -> pair.left() + "," + pair.right()).build();
    cache.put(new Pair(1, 2), "v");
    assertThat(cache.getIfPresent(new Pair(1, 2))).isEqualTo("v");
  }
}
