package dev.ringway.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One client follows ZooKeeper and another has only a list, while the ring changes under them. */
@Execution(ExecutionMode.CONCURRENT)
@Timeout(600)
class RingChangesTest {
  private static final List<String> KEYS = Contract.keys(1000);
  private static final int WRITERS = 3;

  static List<Rig.Kind> kinds() {
    return Rig.IS_FULL
        ? List.of(Rig.Kind.values())
        : List.of(Rig.Kind.NODES, Rig.Kind.MEMCACHED, Rig.Kind.REDIS);
  }

  static List<Rig.Kind> kindsForFailover() {
    return Rig.IS_FULL ? kinds() : List.of(Rig.Kind.NODES);
  }

  private static Cache<String, String> cacheOn(RingwayClient client) {
    return client.cache("c", Codecs.text()).loadTimeout(Rig.PATIENT).lease(Rig.PATIENT).build();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aResizeLosesNoKeyNoLeaseAndNoCountAndFailsNoCall(Rig.Kind kind, @TempDir Path folder)
      throws Exception {
    try (Rig rig = new Rig(kind, 2)) {
      Coordinated ring = new Coordinated(rig, folder, /* failsOver= */ false);
      RingwayClient follower = ring.client();
      RingwayClient listed = rig.client();
      Rig.soon().until(() -> listed.health().epoch() > 0 && listed.health().isWhole());
      Cache<String, String> mine = cacheOn(follower);
      Cache<String, String> theirs = cacheOn(listed);
      mine.putAll(Contract.valuesOf(KEYS));
      CompletableFuture<String> slowLoad = new CompletableFuture<>();
      Cache<String, String> slow =
          follower
              .cache("slow", Codecs.text())
              .loadTimeout(ofMinutes(5))
              .lease(Rig.PATIENT)
              .build();
      List<CompletableFuture<String>> loads =
          Contract.keys(20).stream().map(key -> slow.getAsync(key, same -> slowLoad)).toList();
      Server added = rig.newMember().server;

      AtomicBoolean isOver = new AtomicBoolean();
      Threads.run(
          1 + WRITERS,
          thread -> {
            if (thread < WRITERS) {
              writeAndReadBack(thread, mine, theirs, listed.counters("n", ofMinutes(10)), isOver);
              return;
            }
            try {
              ring.change(state -> Changes.add(state, added));
              if (Rig.IS_FULL) {
                ring.change(state -> Changes.remove(state, "s0"));
              }
            } finally {
              isOver.set(true);
            }
          });

      slowLoad.complete("v");
      Futures.allOf(loads).join();
      assertThat(slow.getAllPresent(KEYS)).hasSize(20);
      assertThat(theirs.getAllPresent(KEYS)).isEqualTo(Contract.valuesOf(KEYS));
      assertThat(listed.health().answering()).contains(added.address());
      theirs.invalidateAll();
      assertThat(mine.getAllPresent(KEYS)).isEmpty();
    }
  }

  private static void writeAndReadBack(
      int thread,
      Cache<String, String> mine,
      Cache<String, String> theirs,
      Counters counters,
      AtomicBoolean isOver) {
    int keys = 10;
    for (int round = 0; !isOver.get(); round++) {
      String key = thread + "-" + round % keys;
      String value = "v" + round;
      mine.put(key, "before " + value);
      assertThat(theirs.compareAndSet(key, "before " + value, value)).isTrue();
      assertThat(mine.getIfPresent(key)).isEqualTo(value);
      mine.invalidate(key);
      assertThat(theirs.get(key, same -> "loaded " + value)).isEqualTo("loaded " + value);
      assertThat(mine.getIfPresent(key)).isEqualTo("loaded " + value);
      assertThat(counters.add(key, 1)).isEqualTo(round / keys + 1);
      LockSupport.parkNanos(Rig.IS_FULL ? 0 : 20_000_000);
    }
  }

  @ParameterizedTest
  @MethodSource("kindsForFailover")
  void aFailoverCostsOneServersKeysAndServesNoOldValue(Rig.Kind kind, @TempDir Path folder)
      throws Exception {
    try (Rig rig = new Rig(kind, 3)) {
      Coordinated ring = new Coordinated(rig, folder, /* failsOver= */ true);
      RingwayClient client = ring.client();
      Cache<String, String> cache = cacheOn(client);
      Rig.soon().ignoreExceptions().untilAsserted(() -> cache.putAll(Contract.valuesOf(KEYS)));
      Rig.Member victim = rig.members.get(0);
      List<String> spared =
          KEYS.stream().filter(key -> rig.ownerOf(Rig.serverKey("c", key)) != victim).toList();

      victim.kill();
      Rig.soon()
          .until(
              () ->
                  !ring.state().members().out().isEmpty()
                      && client.health().epoch() == ring.state().epoch());

      Rig.soon()
          .untilAsserted(
              () -> assertThat(cache.getAllPresent(KEYS)).isEqualTo(Contract.valuesOf(spared)));
      assertThat(client.health().down()).containsExactly(victim.server.address());
      Rig.soon().ignoreExceptions().untilAsserted(cache::invalidateAll);
      Map<String, String> newer =
          KEYS.subList(0, 500).stream().collect(Collectors.toMap(key -> key, key -> "new"));
      Rig.soon().ignoreExceptions().untilAsserted(() -> cache.putAll(newer));

      victim.restart();
      Rig.soon()
          .pollInterval(ofMillis(50))
          .until(
              () -> {
                assertThat(newer).containsAllEntriesOf(cache.getAllPresent(KEYS));
                return ring.state().members().out().isEmpty() && ring.state().change() == null;
              });
      Rig.soon().untilAsserted(() -> assertThat(cache.getAllPresent(KEYS)).isEqualTo(newer));
      assertThatThrownBy(
              () ->
                  RingwayClient.builder()
                      .zooKeeper(kind.servers, ring.zooKeeper, "other")
                      .connect())
          .isInstanceOf(CacheUnavailableException.class)
          .hasMessageContaining("has no pool 'other'");
    }
  }
}
