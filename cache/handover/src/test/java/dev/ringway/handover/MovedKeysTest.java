package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a key takes with it, and what happens to it when a change goes back. */
@Execution(ExecutionMode.CONCURRENT)
class MovedKeysTest {
  private static final long SIXTY_DAYS = Duration.ofDays(60).toSeconds();

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED"})
  void flagsAndExpiryMoveEvenIfThatIsNeverOrMonthsAway(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 3);
      List<Long> expiries = List.of(0L, 1000L, Instant.now().getEpochSecond() + SIXTY_DAYS);
      Wire router = site.client(party, Protocol.MEMCACHED).wire();
      for (int i = 0; i < keys.size(); i++) {
        router.ask("set %s 4000000000 %d 1\r\nv\r\n".formatted(keys.get(i), expiries.get(i)));
      }

      site.add(party, added);

      Wire direct = site.client(added, Protocol.MEMCACHED).wire();
      List<Long> left = new ArrayList<>();
      for (String key : keys) {
        assertThat(router.ask("get " + key + "\r\n"))
            .isEqualTo("VALUE " + key + " 4000000000 1\r\nv\r\nEND\r\n");
        left.add(
            Long.parseLong(direct.ask("mg " + key + " t\r\n").strip().substring("HD t".length())));
      }
      assertThat(left.get(0)).isEqualTo(-1);
      assertThat(left.get(1)).isBetween(880L, 1001L);
      assertThat(left.get(2)).isBetween(SIXTY_DAYS - 120, SIXTY_DAYS + 2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "VALKEY"})
  void everyRedisTypeMovesInEveryDatabase(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> commands =
          List.of(
              "SET %s v EX 1000",
              "HSET %s f v",
              "RPUSH %s a b",
              "SADD %s a",
              "ZADD %s 1 a",
              "XADD %s 1-1 f v",
              "PFADD %s a");
      List<String> keys = site.keysOf(added, commands.size());
      Wire source = site.client(site.members.get(0)).wire();
      List<String> dumps = new ArrayList<>();
      for (String database : List.of("0", "5")) {
        source.call("SELECT", database);
        for (int i = 0; i < keys.size(); i++) {
          source.call(commands.get(i).formatted(keys.get(i)).split(" "));
          dumps.add(source.call("DUMP", keys.get(i)));
        }
      }

      site.add(party, added);

      Wire destination = site.client(added).wire();
      List<String> arrived = new ArrayList<>();
      for (String database : List.of("0", "5")) {
        destination.call("SELECT", database);
        keys.forEach(key -> arrived.add(destination.call("DUMP", key)));
        assertThat(destination.call("TTL", keys.get(0))).matches(":(9\\d\\d|1000)\r\n");
        assertThat(destination.call("TTL", keys.get(1))).isEqualTo(":-1\r\n");
      }
      assertThat(arrived).isEqualTo(dumps).doesNotContain("$-1\r\n");
      assertThat(source.call("DBSIZE")).isEqualTo(":0\r\n");
    }
  }

  @Test
  void hashesMoveBetweenNodesInEveryDatabase() throws Exception {
    try (Site site = Site.of(Backend.RINGWAY, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      Wire source = site.client(site.members.get(0), Protocol.RESP).wire();
      for (String database : List.of("0", "5")) {
        source.call("SELECT", database);
        source.call("HSET", key, "in", database);
        source.call("EXPIRE", key, "1000");
      }

      site.add(party, added);

      Wire destination = site.client(added, Protocol.RESP).wire();
      for (String database : List.of("0", "5")) {
        destination.call("SELECT", database);
        assertThat(destination.call("HGETALL", key)).isEqualTo(Wire.resp("in", database));
        assertThat(destination.call("TTL", key)).matches(":(8\\d\\d|9\\d\\d|1000)\r\n");
      }
      assertThat(source.call("DBSIZE")).isEqualTo(":0\r\n");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED", "REDIS"})
  void anAbortWhileKeysMoveKeepsTheMovedAndTheUnmoved(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 200);
      Client client = site.client(party);
      client.fill(keys);
      site.beginAdding(party, added, 1);
      client.fill(keys.subList(0, 50));
      Client direct = site.client(added);
      assertThat(direct.getAll(keys)).containsAll(keys.subList(0, 50)).containsNull();

      party.steward().abort();
      site.finish(party);

      assertThat(site.state().members().servers()).doesNotContain(added.server());
      assertThat(client.getAll(keys)).isEqualTo(keys);
      assertThat(direct.getAll(keys)).containsOnlyNulls();
    }
  }

  @Test
  void aRefusedCopyNeverDeletesTheSource() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      Client client = site.client(party);
      client.fill(keys);
      site.beginAdding(party, added, 1);
      Wire destination = site.client(added).wire();

      destination.call("CONFIG", "SET", "maxmemory", "1");
      party.steward().setRate(RingRecord.NO_RATE_LIMIT);

      Site.soon().until(() -> party.steward().status().progress().obstacle().contains("OOM"));
      assertThat(site.state().step()).isEqualTo(Step.MOVE);
      party.steward().abort();
      site.awaitCalm();
      assertThat(client.getAll(keys)).isEqualTo(keys);
    }
  }

  @Test
  void anAbortIsRefusedIfTheOldServersCannotReadWhatTheNewOneWrites() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party party = site.party();
      Member added = site.newMember(Backend.VALKEY);
      List<String> keys = site.keysOf(added, 100);
      site.client(party).fill(keys);
      site.beginAdding(party, added, 1);

      assertThatThrownBy(party.steward()::abort).hasMessageContaining("could not go back");

      site.finish(party);
      assertThat(site.client(party).getAll(keys)).isEqualTo(keys);
    }
  }

  @Test
  void aRedisThatIsFullCanBeRelieved() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Client full = site.client(site.members.get(0));
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      full.fill(keys);
      full.wire().call("CONFIG", "SET", "maxmemory", "1");
      Party party = site.party();

      site.add(party, added);

      assertThat(site.client(added).getAll(keys)).isEqualTo(keys);
    }
  }

  @Test
  void aKeyThatIsTooLargeToMoveHoldsUpNoOther() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 200);
      List<String> small = keys.subList(1, keys.size());
      Client client = site.client(party);
      client.fill(small);
      site.client(site.members.get(0))
          .wire()
          .call("CONFIG", "SET", "rdbcompression", "no", "proto-max-bulk-len", "1mb");
      site.client(added).wire().call("CONFIG", "SET", "proto-max-bulk-len", "1mb");
      for (int field = 0; field < 20; field++) {
        client.wire().call("HSET", keys.get(0), "f" + field, "x".repeat(100_000));
      }

      site.beginAdding(party, added, RingRecord.NO_RATE_LIMIT);

      Site.soon()
          .until(
              () -> party.steward().status().progress().obstacle().contains("bytes cannot move"));
      assertThat(site.client(added).getAll(small)).isEqualTo(small);
    }
  }

  @Test
  void aTokenFromOneServerDoesNotWinOnAnother() throws Exception {
    try (Site site = Site.of(Backend.MEMCACHED, 1)) {
      Party party = site.party();
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      Client client = site.client(party);
      Client source = site.client(site.members.get(0));
      for (int i = 0; i < 200; i++) {
        client.set(key, "first");
      }
      String token = tokenOf(client, key);
      long rawToken = Long.parseLong(tokenOf(source, key));
      site.add(party, added);
      Client destination = site.client(added);
      while (Long.parseLong(tokenOf(destination, key)) < rawToken) {
        client.set(key, "second");
      }
      assertThat(Long.parseLong(tokenOf(destination, key))).isEqualTo(rawToken);

      assertThat(cas(client, key, token)).isEqualTo("EXISTS\r\n");
      assertThat(cas(client, key, tokenOf(client, key))).isEqualTo("STORED\r\n");
    }
  }

  @Test
  void aLeftoverOnTheNewOwnerIsNotServed() throws Exception {
    try (Site site = Site.of(Backend.MEMCACHED, 2)) {
      Party party = site.party();
      Member leaving = site.members.get(1);
      String key = site.keysOf(leaving, 1).get(0);
      site.client(site.members.get(0)).set(key, "left over");

      party.steward().begin(state -> Changes.remove(state, "s1"), false, RingRecord.NO_RATE_LIMIT);
      site.awaitCalm();

      assertThat(site.client(party).get(key)).isNull();
    }
  }

  @Test
  void aStoreDeletesLeftoversOnlyWhenToldToWipe() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 2)) {
      Party party = site.party();
      String key = site.keysOf(site.members.get(1), 1).get(0);
      Client staying = site.client(site.members.get(0));
      staying.set(key, "left over");
      UnaryOperator<RingState> removal = state -> Changes.remove(state, "s1");

      assertThatThrownBy(() -> party.steward().begin(removal, false, 0))
          .hasMessageContainingAll("s0", "--wipe");
      assertThat(staying.get(key)).isEqualTo("left over");

      party.steward().begin(removal, true, RingRecord.NO_RATE_LIMIT);
      site.awaitCalm();
      assertThat(site.client(party).get(key)).isNull();
    }
  }

  private static String tokenOf(Client client, String key) {
    String line = client.wire().ask("gets " + key + "\r\n").lines().findFirst().orElseThrow();
    return line.substring(line.lastIndexOf(' ') + 1);
  }

  private static String cas(Client client, String key, String token) {
    return client.wire().ask("cas " + key + " 0 0 1 " + token + "\r\nx\r\n");
  }
}
