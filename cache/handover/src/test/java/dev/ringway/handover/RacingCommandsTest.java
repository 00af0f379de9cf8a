package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolSettings;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Commands on several keys, or on all, while keys move. */
@Execution(ExecutionMode.CONCURRENT)
class RacingCommandsTest {
  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED", "REDIS"})
  void aFlushWaitsForAKeyThatIsBetweenTwoServersAndTheMarkersComeBack(Backend backend)
      throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 50);
      Client client = site.client(party);
      keys.forEach(key -> client.set(key, "in flight"));
      site.beginAdding(party, added, 1);
      added.proxy().holdRequestsFrom("in flight");
      added.proxy().awaitHeld();

      Client flusher = site.client(party);
      CompletableFuture<Boolean> flushed =
          CompletableFuture.supplyAsync(flusher::tryFlush, task -> new Thread(task).start());
      Site.soon().during(Duration.ofMillis(300)).until(() -> !flushed.isDone());
      added.proxy().release();

      assertThat(flushed.get()).isTrue();
      site.finish(party);
      assertThat(client.getAll(keys)).containsOnlyNulls();
      site.awaitMarkers();
    }
  }

  @Test
  void aFlushFailsWhileAServerIsSilent() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 3).withTimeout(Duration.ofMillis(500))) {
      Party party = site.party();
      Member added = site.newMember();
      Client client = site.client(party);
      site.keysOf(added, 100).forEach(key -> Site.soon().until(() -> client.trySet(key, key)));
      site.beginAdding(party, added, 1);

      site.members.get(0).proxy().holdRequests();

      assertThat(client.tryFlush()).isFalse();
    }
  }

  @Test
  void neitherASilentSourceNorARefusedFlushHoldsUpOtherMovesEvenWithNoTimeout() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 3).withTimeout(PoolSettings.NO_TIMEOUT)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      Client client = site.client(party);
      client.fill(keys);
      site.beginAdding(party, added, 1);
      String stuck =
          site.client(site.members.get(0)).getAll(keys).stream()
              .filter(Objects::nonNull)
              .reduce((first, last) -> last)
              .orElseThrow();
      String healthy =
          site.client(site.members.get(1)).getAll(keys).stream()
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();

      site.members.get(0).proxy().holdRequestsFrom("DUMP");
      client.wire().send(Wire.resp("GET", stuck));
      site.members.get(0).proxy().awaitHeld();
      Client other = site.client(party);

      assertThat(other.tryFlush()).isFalse();
      assertThat(other.get(healthy)).isEqualTo(healthy);
    }
  }

  @Test
  void aPipelineOnMovingKeysKeepsItsOrderAndMovesEveryKeyFirst() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      Client client = site.client(party);
      client.fill(keys);
      Wire wire = client.wire();
      String tag = "{" + keys.get(0) + "}";
      wire.call("SADD", tag + "a", "1", "2");
      wire.call("SADD", tag + "b", "2", "3");
      wire.call("SET", tag + "to", "replaced");
      site.beginAdding(party, added, 1);

      wire.send(
          Wire.resp("MSET", keys.get(1), "1", keys.get(2), "2")
              + Wire.resp("INCR", keys.get(1))
              + Wire.resp("SINTERSTORE", tag + "to", tag + "a", tag + "b")
              + Wire.resp("DEL", keys.get(2), keys.get(3))
              + Wire.resp("MGET", keys.get(1), keys.get(3)));

      assertThat(Stream.generate(wire::readResp).limit(5))
          .containsExactly("+OK\r\n", ":2\r\n", ":1\r\n", ":2\r\n", "*2\r\n$1\r\n2\r\n$-1\r\n");
      site.finish(party);
      assertThat(wire.call("SMEMBERS", tag + "to")).isEqualTo("*1\r\n$1\r\n2\r\n");
      assertThat(client.get(keys.get(3))).isNull();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "REDIS"})
  void aScanFindsEveryKeyButTheMarkerAndNeverSpansAChange(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys =
          site.members.stream().flatMap(member -> site.keysOf(member, 60).stream()).toList();
      Client client = site.client(party);
      client.fill(keys);
      site.awaitMarkers();
      Wire wire = client.wire();
      String oldCursor = wordsOf(wire.call("SCAN", "0")).get(0);

      site.beginAdding(party, added, 1);
      assertThat(wire.call("SCAN", "0")).startsWith("-TRYAGAIN");
      site.finish(party);

      Site.soon().until(() -> wire.call("SCAN", oldCursor).contains("since this cursor"));
      site.awaitMarkers();
      Set<String> found = new HashSet<>();
      String cursor = "0";
      do {
        List<String> page = wordsOf(wire.call("SCAN", cursor, "COUNT", "7"));
        cursor = page.get(0);
        found.addAll(page.subList(1, page.size()));
      } while (!cursor.equals("0"));
      assertThat(found).containsExactlyInAnyOrderElementsOf(keys);
      assertThat(wire.call("DBSIZE")).isEqualTo(":" + keys.size() + "\r\n");
      assertThat(wire.call("SCAN", "x")).startsWith("-ERR invalid cursor");
    }
  }

  private static List<String> wordsOf(String reply) {
    return reply.lines().filter(line -> !line.startsWith("*") && !line.startsWith("$")).toList();
  }
}
