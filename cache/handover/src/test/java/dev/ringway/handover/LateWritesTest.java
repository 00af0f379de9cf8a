package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes that reach a server after their sender has given up on them, or has been replaced. */
@Execution(ExecutionMode.CONCURRENT)
class LateWritesTest {
  private static final Duration SHORT = Duration.ofMillis(500);

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED", "REDIS"})
  void aFormerLeadersCopyDoesNotBringBackADeletedKey(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party former = site.party();
      Party successor = site.party();
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      Client client = site.client(successor);
      client.set(key, "old value");
      added.proxy().holdRequestsFrom("old value");
      site.beginAdding(former, added, RingRecord.NO_RATE_LIMIT);
      added.proxy().awaitHeld();
      added.proxy().holdNoMore();

      former.entry().cutOff();
      site.awaitCalm();
      assertThat(client.get(key)).isEqualTo("old value");
      assertThat(client.tryDelete(key)).isTrue();
      added.proxy().release();

      Site.soon().during(SHORT).until(() -> client.get(key) == null);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS"})
  void aCopyOnALostConnectionOfTheSameLeaderDoesNotBringBackADeletedKey(Backend backend)
      throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      Client client = site.client(party);
      client.set(key, "old value");
      added.proxy().holdRequestsFrom("old value");
      site.beginAdding(party, added, RingRecord.NO_RATE_LIMIT);
      added.proxy().awaitHeld();
      added.proxy().holdNoMore();

      added.proxy().dropClients();
      Site.soon().until(() -> client.tryDelete(key));
      added.proxy().release();

      Site.soon().during(SHORT).until(() -> client.get(key) == null);
    }
  }

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void aNodeDropsAWriteThatIsPastItsDeadline(Protocol protocol) throws Exception {
    try (Site site = new Site(Backend.RINGWAY, PoolSettings.Data.STORE, 1).withTimeout(SHORT)) {
      Member node = site.members.get(0);
      Client late = site.client(site.fixedParty(site.members), protocol);
      Site.soon().until(() -> late.trySet("key", "first"));
      node.proxy().holdRequestsFrom("too late");
      assertThat(late.trySet("key", "too late")).isFalse();
      site.client(node).set("key", "newer");

      node.proxy().release();

      Site.soon().until(() -> late.trySet("other", "behind it"));
      assertThat(site.client(node).get("key")).isEqualTo("newer");
    }
  }

  @Test
  void aPartysLateWriteCannotStartASecondCopyOfAKeyThatHasMoved() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party leader = site.party();
      Party lost = site.party();
      Member source = site.members.get(0);
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      Wire wire = site.client(lost).wire();
      wire.call("HSET", key, "field", "1");
      source.proxy().holdRequestsFrom("too late");
      wire.send(Wire.resp("HSET", key, "too late", "2"));
      source.proxy().awaitHeld();
      lost.entry().cutOff();

      site.add(leader, added);
      source.proxy().release();

      assertThat(wire.readResp()).startsWith("-ERR");
      Wire direct = site.client(source).wire();
      Site.soon().during(SHORT).until(() -> direct.call("EXISTS", key).equals(":0\r\n"));
    }
  }

  @Test
  void aCacheDeletesTheKeysOfFailedWrites() throws Exception {
    try (Site site = new Site(Backend.MEMCACHED, PoolSettings.Data.CACHE, 1).withTimeout(SHORT)) {
      Client client = failTwoWrites(site);
      assertThat(client.getAll(List.of("timed-out", "refused", "bystander")))
          .containsExactly(null, null, "bystander");
    }
  }

  @Test
  void aStoreDeletesNothingOnItsOwn() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1).withTimeout(SHORT)) {
      Client client = failTwoWrites(site);
      assertThat(client.getAll(List.of("timed-out", "refused", "bystander")))
          .containsExactly("too late", "refused", "bystander");
    }
  }

  /** Returns a client of the server, once that has run all that the router had for it. */
  private static Client failTwoWrites(Site site) {
    Member server = site.members.get(0);
    Client direct = site.client(server);
    direct.fill(List.of("timed-out", "refused", "bystander"));
    Client client = site.client(site.fixedParty(site.members));
    Site.soon().until(() -> client.trySet("other", "connects"));
    server.proxy().holdRequestsFrom("too late");
    assertThat(client.trySet("timed-out", "too late")).isFalse();
    assertThat(client.tryDelete("refused")).isFalse();
    server.proxy().release();
    Site.soon().until(() -> client.trySet("other", "behind it"));
    return direct;
  }
}
