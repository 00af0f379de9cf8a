package dev.ringway.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ringway.client.codec.Codecs;
import dev.ringway.pool.PoolSettings;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Servers that die, fall silent, fill up or move. */
@Execution(ExecutionMode.CONCURRENT)
@Timeout(300)
class FailuresTest {
  @ParameterizedTest
  @EnumSource(names = {"NODES", "MEMCACHED", "REDIS"})
  void aDeadServerCostsOnlyItsOwnKeysAndNoFailedInvalidationIsSilent(Rig.Kind kind)
      throws Exception {
    try (Rig rig = new Rig(kind, 3)) {
      RingwayClient client = rig.client();
      Cache<String, String> cache = client.cache("c", Codecs.text()).build();
      List<String> keys = Contract.keys(100);
      for (Rig.Member victim : rig.members) {
        cache.putAll(Contract.valuesOf(keys));
        Map<Boolean, List<String>> isLost =
            keys.stream()
                .collect(
                    Collectors.partitioningBy(
                        key -> rig.ownerOf(Rig.serverKey("c", key)) == victim));
        String lost = isLost.get(true).get(0);
        victim.kill();

        assertThat(cache.getAllPresent(keys)).isEqualTo(Contract.valuesOf(isLost.get(false)));
        assertThat(cache.get(lost, key -> "loaded")).isEqualTo("loaded");
        assertThatThrownBy(() -> cache.invalidate(lost))
            .isInstanceOf(CacheUnavailableException.class)
            .hasMessageContaining("server " + victim.server.name());
        assertThatThrownBy(cache.invalidateAllAsync()::join)
            .hasCauseInstanceOf(CacheUnavailableException.class);
        assertThat(client.health().down()).containsExactly(victim.server.address());
        assertThat(client.health().isUsable()).isTrue();

        victim.restart();
        Rig.soon()
            .until(() -> client.health().isWhole() && catchThrowable(cache::invalidateAll) == null);
      }
      assertThat(cache.stats().failedWrites()).isGreaterThanOrEqualTo(6);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "VALKEY"})
  void aRedisThatRestartsFromASnapshotBringsNoOldValueBack(Rig.Kind kind) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      Rig.Member redis = rig.members.get(0);
      Cache<String, String> cache = rig.client().cache("c", Codecs.text()).build();
      cache.put("k", "old");
      try (Wire wire = Wire.to(redis.server.port())) {
        wire.call("SAVE");
      }
      cache.put("k", "new");

      redis.kill();
      redis.restart();

      Cache<String, String> newcomer = rig.client().cache("c", Codecs.text()).build();
      Rig.soon().until(() -> catchThrowable(() -> newcomer.invalidate("other")) == null);
      Rig.soon().until(() -> catchThrowable(() -> cache.invalidate("other")) == null);
      try (Wire wire = Wire.to(redis.server.port())) {
        assertThat(wire.call("GET", Rig.serverKey("c", "k"))).contains("old");
      }
      assertThat(newcomer.getIfPresent("k")).isNull();
      assertThat(cache.get("k", key -> "loaded")).isEqualTo("loaded");
      assertThat(newcomer.getIfPresent("k")).isEqualTo("loaded");
    }
  }

  @Test
  void noFailedWriteOfACounterIsSilent() throws Exception {
    try (Rig rig = new Rig(Rig.Kind.NODES, 1)) {
      Counters counters = rig.client().counters("visits", Rig.PATIENT);
      counters.add("k", 1);
      rig.members.get(0).kill();

      assertThatThrownBy(() -> counters.add("k", 1)).isInstanceOf(CacheUnavailableException.class);
      assertThatThrownBy(() -> counters.reset("k")).isInstanceOf(CacheUnavailableException.class);
      CompletableFuture<?> unusedSum = counters.addAsync("k", 1);
      CompletableFuture<?> unusedEnd = counters.resetAsync("k");

      Rig.soon().until(() -> counters.failedWrites() == 4);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "MEMCACHED", "REDIS"})
  void withTheWholeRingDeadTheDatabaseStaysUnderItsBoundAndHitsReturn(Rig.Kind kind)
      throws Exception {
    int bound = 4;
    AtomicInteger inside = new AtomicInteger();
    AtomicInteger peak = new AtomicInteger();
    Loader<String, String> database =
        key -> {
          peak.accumulateAndGet(inside.incrementAndGet(), Math::max);
          LockSupport.parkNanos(5_000_000);
          inside.decrementAndGet();
          return "of " + key;
        };
    try (Rig rig = new Rig(kind, 2)) {
      LoadingCache<String, String> cache =
          rig.client()
              .cache("c", Codecs.text())
              .loadTimeout(Rig.PATIENT)
              .maxConcurrentLoads(bound)
              .maxWaitingLoads(8)
              .build(database);
      AtomicBoolean isOver = new AtomicBoolean();
      long size = Rig.IS_FULL ? 2_000 : 100;
      Threads.run(
          33,
          thread -> {
            if (thread > 0) {
              readUntil(isOver, cache, new Random(thread));
              return;
            }
            try {
              Rig.soon().until(() -> cache.stats().hits() > size);
              rig.members.forEach(Rig.Member::kill);
              CacheStats dead = cache.stats();
              Rig.soon()
                  .until(
                      () ->
                          cache.stats().loads() > dead.loads() + size
                              && cache.stats().shed() > dead.shed());
              long hits = cache.stats().hits();
              rig.members.forEach(Rig.Member::restart);
              Rig.soon().until(() -> cache.stats().hits() > hits + size);
            } finally {
              isOver.set(true);
            }
          });
      assertThat(peak).hasValueBetween(2, bound);
    }
  }

  /** Any failure but overload fails the test. */
  private static void readUntil(
      AtomicBoolean isOver, LoadingCache<String, String> cache, Random random) {
    while (!isOver.get()) {
      String key = "key" + random.nextInt(100);
      try {
        assertThat(cache.get(key)).isEqualTo("of " + key);
      } catch (CacheOverloadedException shed) {
        // That is the guard at work.
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  @Test
  void withoutAServerCallersShareOnlyALoadThatBeganAfterThem() throws Exception {
    try (RingwayClient client =
        RingwayClient.builder().nodes("127.0.0.1:" + Ports.free()).connect()) {
      HeldLoader loader = new HeldLoader();
      LoadingCache<String, String> cache =
          client.cache("c", Codecs.text()).loadTimeout(Rig.PATIENT).build(loader);
      CompletableFuture<String> early = cache.getAsync("k");
      CompletableFuture<String> first = loader.next();
      List<CompletableFuture<String>> late =
          Stream.generate(() -> cache.getAsync("k")).limit(20).toList();
      Rig.soon().until(() -> cache.stats().misses() == 21);

      first.complete("old");
      assertThat(early.join()).isEqualTo("old");
      CompletableFuture<String> second = loader.next();
      Rig.soon().during(ofMillis(200)).until(() -> loader.calls() == 2);
      second.complete("new");
      Rig.soon()
          .until(
              () -> {
                loader.answerAll("new");
                return late.stream().allMatch(CompletableFuture::isDone);
              });

      assertThat(late.stream().map(CompletableFuture::join)).containsOnly("new");
      assertThat(loader.calls()).isLessThan(10);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "MEMCACHED", "REDIS"})
  void aSilentServerEndsEachCallByItsDeadlineAndThenWorksAgain(Rig.Kind kind) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
      RingwayClient client =
          rig.own(
              RingwayClient.builder()
                  .servers(kind.servers, proxy.address())
                  .timeout(ofSeconds(2))
                  .maxPending(50)
                  .connect());
      Cache<String, String> cache = client.cache("c", Codecs.text()).build();
      Rig.soon().ignoreExceptions().untilAsserted(() -> cache.put("k", "v"));
      proxy.holdReplies();

      List<CompletableFuture<Void>> calls =
          Contract.keys(50).stream().map(key -> cache.putAsync(key, "v")).toList();
      assertThatThrownBy(() -> cache.getIfPresent("k"))
          .isInstanceOf(CacheOverloadedException.class)
          .hasMessageContaining("maxPending");
      for (CompletableFuture<Void> call : calls) {
        assertThatThrownBy(() -> call.get(10, TimeUnit.SECONDS))
            .hasCauseInstanceOf(CacheUnavailableException.class);
      }
      assertThat(client.pending()).isZero();
      assertThat(cache.get("k", key -> "loaded")).isEqualTo("loaded");

      proxy.release();
      Rig.soon().until(() -> "v".equals(cache.getIfPresent("k")));
    }
  }

  @Test
  void withoutAServerAWriteThroughReachesTheDatabaseAndSaysWhatFailed() {
    try (RingwayClient client =
        RingwayClient.builder().nodes("127.0.0.1:" + Ports.free()).connect()) {
      Map<String, String> database = new HashMap<>();
      Cache<String, String> cache =
          client.cache("c", Codecs.text()).<String>writer(database::put).build();
      assertThatThrownBy(() -> cache.put("k", "v"))
          .isInstanceOf(CacheUnavailableException.class)
          .hasMessageContaining("the writer has succeeded");
      assertThat(database).containsEntry("k", "v");
    }
  }

  @Test
  void inAStoreAReadThatFailsIsNoMiss(@TempDir Path folder) throws Exception {
    try (Rig rig = new Rig(Rig.Kind.NODES, 1)) {
      Coordinated ring =
          new Coordinated(rig, folder, /* failsOver= */ false, PoolSettings.Data.STORE);
      Cache<String, String> cache = Rig.inTouch(ring.client()).cache("c", Codecs.text()).build();
      rig.members.get(0).kill();
      assertThatThrownBy(() -> cache.getIfPresent("k"))
          .isInstanceOf(CacheUnavailableException.class);
      assertThat(cache.get("k", key -> "loaded")).isEqualTo("loaded");
    }
  }

  @Test
  void aRedisThatIsFullStillLoadsAndKeepsNoValueThatAPutWasToReplace() throws Exception {
    try (Rig rig = new Rig(Rig.Kind.REDIS, 1)) {
      Cache<String, String> cache = rig.client().cache("c", Codecs.text()).build();
      cache.put("k", "old");
      rig.members.get(0).ask("", "CONFIG", "SET", "maxmemory", "1");

      assertThatThrownBy(() -> cache.put("k", "new")).hasMessageContaining("OOM");
      assertThat(cache.get("k", key -> "loaded")).isEqualTo("loaded");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "REDIS"})
  void takingNodesForRedisOrRedisForNodesIsNamedAsTheCause(Rig.Kind kind) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      ServerKind wrong = kind == Rig.Kind.NODES ? ServerKind.REDIS : ServerKind.NODES;
      RingwayClient client =
          rig.own(
              RingwayClient.builder().servers(wrong, rig.servers()).timeout(Rig.PATIENT).connect());
      assertThatThrownBy(() -> Rig.inTouch(client).cache("c", Codecs.text()).build().put("k", "v"))
          .hasMessageContaining("this kind of server");
    }
  }

  @Test
  void clientsOldAndNewFollowAHostNameToItsNewAddress(@TempDir Path folder) throws Exception {
    try (Rig rig = new Rig(Rig.Kind.MEMCACHED, 2)) {
      int port = rig.servers().get(0).port();
      List<String> servers = List.of("moving.test:" + port, rig.servers().get(1).address());
      Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 moving.test\n");
      String[] options = {"-Djdk.net.hosts.file=" + hosts, "-Dsun.net.inetaddr.ttl=0"};
      String keys = String.join(" ", Contract.keys(100));
      Probe running = rig.own(Probe.start(ServerKind.MEMCACHED, servers, "c", options));
      Rig.soon().until(() -> running.ask("put " + keys).equals("stored"));

      rig.newMember("-l", "127.0.0.2:" + port);
      Files.writeString(hosts, "127.0.0.2 moving.test\n");
      rig.members.get(0).kill();
      Probe restarted = rig.own(Probe.start(ServerKind.MEMCACHED, servers, "c", options));

      Rig.soon()
          .until(
              () ->
                  running.ask("put " + keys).equals("stored")
                      && restarted.ask("count " + keys).equals("100"));
    }
  }

  @Test
  void aMissingOptionalDependencyIsNamed() throws Exception {
    try (Probe bare = Probe.start(ServerKind.NODES, List.of("127.0.0.1:" + Ports.free()), "c")) {
      assertThat(bare.ask("json")).contains("tools.jackson.core:jackson-databind");
      assertThat(bare.ask("bloom")).contains("org.apache.commons:commons-collections4");
      assertThat(bare.ask("zookeeper")).contains("dev.ringway:ringway-cluster");
    }
  }
}
