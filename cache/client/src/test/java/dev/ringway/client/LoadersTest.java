package dev.ringway.client;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.FaultProxy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** Loaders that take one key at a time, and loaders that read their own cache. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
class LoadersTest {
  @AutoClose private final Rig rig = new Rig(Rig.Kind.NODES, 1);
  private final RingwayClient client = rig.client();

  private CacheBuilder<Object, String> cache() {
    return client.cache(UUID.randomUUID().toString(), Codecs.text()).loadTimeout(Rig.PATIENT);
  }

  @Test
  void aValueThatIsYoungerThanTheReadOfItsGenerationIsNotLoadedAgain() {
    FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
    RingwayClient delayed =
        rig.own(RingwayClient.builder().nodes(proxy.address()).timeout(Rig.PATIENT).connect());
    Cache<String, String> first = cache().build();
    LoadingCache<String, String> second =
        Rig.inTouch(delayed)
            .cache(first.name(), Codecs.text())
            .loadTimeout(Rig.PATIENT)
            .build(Loader.bulk(Contract::valuesOf));
    // More than the proxy reads at once, so the first request, with the generation, gets through.
    List<String> keys = new ArrayList<>(Contract.keys(600));
    keys.replaceAll(key -> key + "x".repeat(140));
    keys.add("contested");
    proxy.holdRequestsFrom("contested");
    CompletableFuture<Map<String, String>> all = second.getAllAsync(keys);
    proxy.awaitHeld();

    first.get("contested", key -> "first");
    proxy.holdNoMore();
    proxy.release();

    assertThat(all.join().get("contested")).isEqualTo("first");
  }

  @Test
  void eachKeyOfAPlainLoaderIsStoredAsItEndsAndFailsAlone() {
    CompletableFuture<String> slow = new CompletableFuture<>();
    LoadingCache<String, String> cache =
        cache().build(key -> key.equals("key0") ? slow.get() : "v");
    CompletableFuture<Map<String, String>> all = cache.getAllAsync(Contract.keys(30));
    Rig.soon().until(() -> cache.getAllPresent(Contract.keys(30)).size() == 29);

    slow.completeExceptionally(new IOException("a bad row"));

    assertThatThrownBy(all::join).hasCauseInstanceOf(SourceFailedException.class);
    assertThat(cache.get("key1")).isEqualTo("v");
    assertThat(cache.stats().loads()).isEqualTo(30);
  }

  @Test
  void keysThatGetNoTurnByTheDeadlineAreServedStale() {
    HeldLoader loader = new HeldLoader();
    LoadingCache<String, String> cache =
        cache()
            .expireAfterWrite(ofMillis(100))
            .serveStaleFor(Rig.PATIENT.multipliedBy(4))
            .loadTimeout(ofMillis(500))
            .build(loader);
    Map<String, String> old = Contract.valuesOf(Contract.keys(30));
    cache.putAll(old);
    Rig.soon().until(() -> cache.getAllPresent(old.keySet()).isEmpty());

    assertThat(cache.getAll(old.keySet())).isEqualTo(old);
    assertThat(loader.calls()).isLessThanOrEqualTo(8);
    loader.answerAll("late");
  }

  @Test
  void aWarmUpWithAPlainLoaderLosesOnlyTheKeysThatFail() {
    LoadingCache<String, String> cache =
        cache()
            .build(
                key -> {
                  if (key.equals("key7")) {
                    throw new IOException("a bad row");
                  }
                  return "v";
                });
    WarmUp warmUp = cache.warmUp(Contract.keys(100), 10_000);
    warmUp.done().join();

    assertThat(List.of(warmUp.warmed(), warmUp.failed())).containsExactly(99L, 1L);
    assertThat(cache.getAllPresent(Contract.keys(100))).hasSize(99);
  }

  @Test
  void aLoaderOrWriterLendsItsPlaceToTheLoadsThatItWaitsFor() {
    AtomicReference<LoadingCache<String, String>> self = new AtomicReference<>();
    Loader<String, String> loader =
        key ->
            switch (key) {
              case "child" -> self.get().get("parent") + self.get().get("own", own -> "o");
              case "parent" -> String.join("", self.get().getAll(List.of("a", "b")).values());
              default -> key;
            };
    self.set(
        cache()
            .maxConcurrentLoads(1)
            .maxWaitingLoads(0)
            .writer((String key, String value) -> self.get().get("audit"))
            .build(loader));

    assertThat(self.get().get("child")).isEqualTo("abo");
    self.get().put("k", "v");
    assertThat(self.get().get("next")).isEqualTo("next");
    assertThat(self.get().stats().shed()).isZero();
  }

  @Test
  void aLoaderThatReadsItsOwnCacheCanCloseTheBreaker() {
    Cache<String, String> cache = cache().circuitBreaker(1, ofMillis(100)).build();
    Loader<String, String> failing =
        key -> {
          throw new IOException("no database");
        };
    assertThatThrownBy(() -> cache.get("k", failing)).isInstanceOf(SourceFailedException.class);

    Rig.soon()
        .ignoreException(CacheOverloadedException.class)
        .until(() -> "v".equals(cache.get("child", key -> cache.get("parent", parent -> "v"))));
  }

  @Test
  void aLoaderThatNeedsItsOwnKeyFailsAtOnce() {
    AtomicReference<LoadingCache<String, String>> self = new AtomicReference<>();
    self.set(cache().build(key -> self.get().get(key.equals("hen") ? "egg" : "hen")));

    assertThatThrownBy(() -> self.get().get("hen"))
        .hasRootCauseInstanceOf(IllegalStateException.class)
        .hasMessageContaining("would wait for itself");
  }
}
