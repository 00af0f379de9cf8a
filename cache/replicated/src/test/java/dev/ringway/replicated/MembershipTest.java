package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MembershipTest {
  private static String increment(String number) {
    return Integer.toString(Integer.parseInt(number) + 1);
  }

  @Test
  void aJoinerHasEveryEntryBeforeItServesAndMissesNoConcurrentWrite() {
    try (Cluster cluster = Cluster.steady(2)) {
      String large = "x".repeat(100_000);
      IntStream.range(0, 12).forEach(key -> cluster.cache(0).put("large" + key, large));
      AtomicInteger written = new AtomicInteger();
      Callers callers = new Callers();
      callers.repeat(
          () -> {
            cluster.cache(1).put("key" + written.get(), "value");
            written.incrementAndGet();
          });
      callers.awaitMore(5);

      ReplicatedCache<String> joiner = Cluster.cacheOf(cluster.add());

      assertThat(IntStream.range(0, written.get()))
          .allMatch(key -> joiner.getIfPresent("key" + key) != null);
      assertThat(IntStream.range(0, 12))
          .allMatch(key -> large.equals(joiner.getIfPresent("large" + key)));
      callers.awaitMore(20);
      assertThat(IntStream.range(0, callers.stop()))
          .allMatch(key -> joiner.getIfPresent("key" + key) != null);
    }
  }

  @Test
  void aJoinerDoesNotStartEmptyWhileTheOnlyOtherMemberIsPaused() throws IOException {
    try (Cluster cluster = Cluster.steady(0)) {
      CompletableFuture<ReplicatedMember> joined;
      try (ServerSocket paused = new ServerSocket(0, 1000, InetAddress.getLoopbackAddress())) {
        MemberBuilder joiner =
            cluster
                .builder()
                .members("127.0.0.1:" + paused.getLocalPort())
                .failureTimeout(Duration.ofMillis(500));
        joined = CompletableFuture.supplyAsync(joiner::join, work -> new Thread(work).start());

        Cluster.eventually()
            .failFast(joined::isDone)
            .during(Duration.ofSeconds(3))
            .until(() -> !joined.isDone());
      }
      joined.join().close();
    }
  }

  @Test
  void writesOutliveTheCoordinatorAndTakeEffectOnce() throws Exception {
    try (Cluster cluster =
        Cluster.steady(3, builder -> builder.failureTimeout(Duration.ofSeconds(15)))) {
      cluster.cache(0).put("count", "0");
      Callers callers = new Callers();
      for (int index = 1; index < 3; index++) {
        ReplicatedCache<String> cache = cluster.cache(index);
        callers.repeat(() -> cache.update("count", MembershipTest::increment));
      }
      callers.awaitMore(20);

      cluster.kill(cluster.member(0));
      callers.awaitMore(20);

      String increments = Integer.toString(callers.stop());
      assertThat(cluster.read("count")).containsExactly(increments, increments);
      assertThat(cluster.member(1).members())
          .containsExactly(cluster.address(1), cluster.address(2));
    }
  }

  @Test
  void aWriteThatAMemberDoesNotConfirmEndsAtItsDeadline() throws Exception {
    try (Cluster cluster = Cluster.steady(2, builder -> builder.timeout(Duration.ofMillis(100)))) {
      cluster.silence(cluster.member(1));

      assertThatThrownBy(() -> cluster.cache(0).put("key", "value"))
          .isInstanceOf(WriteTimeoutException.class)
          .hasMessageContainingAll("100 ms", "may still take effect", cluster.address(1));

      cluster.heal();
    }
  }

  @Test
  void aFullCacheRefusesGrowthUntilEntriesAreRemovedOrExpire() {
    try (Cluster cluster = Cluster.steady(1);
        ReplicatedMember smallest = cluster.builder().maxBytes(25_000).join()) {
      ReplicatedCache<String> cache = cluster.cache(0);
      String value = "x".repeat(10_000);
      cache.put("a", value);
      cache.put("b", value);

      assertThatThrownBy(() -> cache.put("c", value))
          .isInstanceOf(CacheFullException.class)
          .hasMessageContaining("raise maxBytes");
      assertThatThrownBy(() -> cache.put("a", value + value))
          .isInstanceOf(CacheFullException.class);
      assertThat(Cluster.cacheOf(smallest).getIfPresent("a")).isEqualTo(value);

      cache.put("a", value);
      cache.invalidate("b");
      cache.put("c", value);
      cluster.skip(Cluster.LIFE);
      cache.put("d", value + value);
      assertThat(smallest.bytes()).isBetween(20_000L, 21_000L);
    }
  }

  @Test
  void aTouchRestartsTheLifeUnlessItHasJustBegun() {
    try (Cluster cluster = Cluster.steady(1)) {
      ReplicatedCache<String> cache = cluster.cache(0);
      cache.put("touched", "value");
      cache.put("spared", "value");
      cluster.skip(Duration.ofMinutes(40));

      assertThat(cache.touch("touched", Duration.ofMinutes(30))).isTrue();
      assertThat(cache.touch("spared", Duration.ofMinutes(50))).isTrue();

      cluster.skip(Duration.ofMinutes(40));
      assertThat(cache.getIfPresent("touched")).isEqualTo("value");
      assertThat(cache.getIfPresent("spared")).isNull();
    }
  }

  @Test
  void aClosedMemberServesNothing() {
    try (Cluster cluster = Cluster.steady(1)) {
      ReplicatedCache<String> cache = cluster.cache(0);

      cluster.member(0).close();

      assertThatIllegalStateException().isThrownBy(() -> cache.getIfPresent("key"));
      assertThatIllegalStateException().isThrownBy(() -> cache.put("key", "value"));
    }
  }
}
