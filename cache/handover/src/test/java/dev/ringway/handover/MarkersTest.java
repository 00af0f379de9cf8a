package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a party learns from the servers themselves. */
@Execution(ExecutionMode.CONCURRENT)
class MarkersTest {
  @Test
  void aCachesRedisThatRestartsFromAnOldSnapshotIsEmptied() throws Exception {
    try (Site site = new Site(Backend.REDIS, PoolSettings.Data.CACHE, 1)) {
      Client client = restartFromOldSnapshot(site, site.party());

      Site.soon()
          .until(
              () -> {
                assertThat(client.get("key")).isNull();
                return client.trySet("other", "serves again");
              });
      assertThat(client.get("key")).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStoresRedisThatRestartsFromAnOldSnapshotWaitsForTheOperator(boolean accepts)
      throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Party party = site.party();
      Client other = site.client(site.party());
      assertThatThrownBy(() -> party.steward().wipe("s0"))
          .isInstanceOf(ChangeRefusedException.class);
      Client client = restartFromOldSnapshot(site, party);
      Site.soon()
          .until(() -> party.steward().status().health().containsValue(RingStatus.Health.OLD_DATA));
      Site.soon().during(Site.LEASE).until(() -> client.get("key").contains("ring accept"));

      if (accepts) {
        party.steward().accept("s0");
      } else {
        party.steward().wipe("s0");
      }

      Site.soon().until(() -> Objects.equals(other.get("key"), accepts ? "old" : null));
    }
  }

  private static Client restartFromOldSnapshot(Site site, Party party) {
    Member redis = site.members.get(0);
    Client client = site.client(party);
    client.set("key", "old");
    site.awaitMarkers();
    site.client(redis).wire().call("SAVE");
    client.set("key", "new");
    redis.process().restart();
    return client;
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED", "REDIS"})
  void aFixedListFollowsAChangeByTheMarkers(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      List<Member> founders = List.copyOf(site.members);
      Client fixed = site.client(site.fixedParty(founders));
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      // A request fails, as it must, if this process stalls for longer than its lease meanwhile.
      Site.soon().until(() -> keys.stream().allMatch(key -> fixed.trySet(key, key)));

      Party party = site.party();
      site.beginAdding(party, added, 1);
      awaitValues(fixed, keys);
      site.finish(party);

      awaitValues(fixed, keys);
      awaitValues(site.client(site.fixedParty(founders)), keys);
    }
  }

  private static void awaitValues(Client client, List<String> keys) {
    Site.soon().untilAsserted(() -> assertThat(client.getAll(keys)).isEqualTo(keys));
  }

  @Test
  void aFixedListServesNothingBeforeItHasLookedForMarkers() throws Exception {
    try (Site site = Site.of(Backend.MEMCACHED, 1)) {
      Member founder = site.members.get(0);
      Member added = site.newMember();
      String key = site.keysOf(added, 1).get(0);
      site.add(site.party(), added);
      founder.proxy().holdRequestsFrom(Marker.KEY);

      Client stale =
          site.client(site.withTimeout(Duration.ofMillis(200)).fixedParty(List.of(founder)));

      Site.soon().during(Site.LEASE).until(() -> !stale.trySet(key, "astray"));
      founder.proxy().release();
      Site.soon().until(() -> stale.trySet(key, "new"));
      assertThat(site.client(founder).get(key)).isNull();
    }
  }

  @Test
  void aPartyServesWithoutTheCoordinatorOnlyWhileHalfOfTheMarkersAnswer() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 4).withTimeout(Duration.ofSeconds(1))) {
      Party party = site.party();
      Client client = site.client(party);
      String key = site.keysOf(site.members.get(0), 1).get(0);
      Site.soon().until(() -> client.trySet(key, "value"));
      site.awaitMarkers();
      party.entry().cutOff();

      site.members.get(2).process().kill();
      site.members.get(3).process().kill();
      Site.soon().during(Site.LEASE.multipliedBy(2)).until(() -> client.get(key).equals("value"));

      site.members.get(1).proxy().holdRequests();
      Site.soon().until(() -> client.get(key).contains("must reach ZooKeeper"));
      site.members.get(1).proxy().release();
      Site.soon().until(() -> client.get(key).equals("value"));
    }
  }

  @Test
  void theMarkerIsOutOfReachAndAnotherClustersIsRefused() throws Exception {
    try (Site site = Site.of(Backend.REDIS, 1)) {
      Client client = site.client(site.party());
      site.awaitMarkers();
      assertThat(client.get(Marker.KEY)).contains("reserved");
      assertThat(client.tryDelete(Marker.KEY)).isFalse();

      Ring ring = Ring.of(Placement.DEFAULT, site.state().servers());
      RingState foreign = RingState.first(new Cluster("other", true, Site.LEASE), ring);
      site.client(site.members.get(0)).set(Marker.KEY, Marker.of("", foreign).text());

      Site.soon()
          .until(
              () ->
                  String.valueOf(client.get("key"))
                      .contains("cluster other, not test. To take it over"));
    }
  }
}
