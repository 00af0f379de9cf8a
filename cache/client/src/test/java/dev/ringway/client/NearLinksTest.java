package dev.ringway.client;

import static dev.ringway.client.Near.awaitCopy;
import static dev.ringway.client.Near.isCopied;
import static dev.ringway.client.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The bound on staleness, when announcements cannot arrive. */
@Execution(ExecutionMode.CONCURRENT)
@Timeout(300)
class NearLinksTest {
  static List<Rig.Kind> kindsForResize() {
    return Rig.IS_FULL ? List.of(Rig.Kind.NODES, Rig.Kind.REDIS) : List.of(Rig.Kind.NODES);
  }

  private static Cache<String, String> near(RingwayClient client) {
    return client.cache("c", Codecs.text()).nearCache(1000).build();
  }

  private static Cache<String, String> plain(RingwayClient client) {
    return client.cache("c", Codecs.text()).build();
  }

  private static RingwayClient through(FaultProxy proxy, Rig rig) {
    return rig.own(
        RingwayClient.builder()
            .servers(rig.kind.servers, proxy.address())
            .timeout(Rig.PATIENT)
            .connect());
  }

  /** Call it just after the last moment at which the server could be heard. */
  private static void assertNoCopyAfterTheBound(Cache<String, String> cache, String key) {
    Near.readsUntil(System.nanoTime() + NearTrust.BOUND.toNanos(), () -> isCopied(cache, key));
    assertThat(isCopied(cache, key)).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "REDIS"})
  void aCutLinkEndsTheCopiesAndComesBackByItself(Rig.Kind kind) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
      Cache<String, String> cache = near(through(proxy, rig));
      Cache<String, String> other = plain(rig.client());
      other.putAll(Map.of("k", "old", "unread", "old"));
      awaitCopy(cache, "unread", "old");
      awaitCopy(cache, "k", "old");

      proxy.holdRequestsFrom("TRACKING");
      proxy.dropConnections();
      other.putAll(Map.of("k", "new", "unread", "new"));
      proxy.awaitHeld();

      assertThat(isCopied(cache, "k")).isFalse();
      soon().until(() -> "new".equals(cache.getIfPresent("k")));
      other.put("k", "newer");
      assertThat(cache.getIfPresent("k")).isEqualTo("newer");

      proxy.release();
      awaitCopy(cache, "k", "newer");
      assertThat(cache.getIfPresent("unread")).isEqualTo("new");
      other.put("k", "newest");
      awaitCopy(cache, "k", "newest");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NODES", "REDIS"})
  void aSilentLinkHidesAWriteForNoLongerThanTheBound(Rig.Kind kind) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      FaultProxy proxy = rig.own(FaultProxy.to(rig.servers().get(0).port()));
      Cache<String, String> cache = near(through(proxy, rig));
      Cache<String, String> other = plain(rig.client());
      other.put("k", "old");
      awaitCopy(cache, "k", "old");

      proxy.holdReplies();
      other.put("k", "new");

      assertNoCopyAfterTheBound(cache, "k");
      proxy.release();
      awaitCopy(cache, "k", "new");
    }
  }

  @Test
  void aPausedServerCostsOnlyItsOwnCopies() throws Exception {
    try (Rig rig = new Rig(Rig.Kind.REDIS, 1)) {
      RealServer paused = rig.own(RealServer.redis());
      List<Server> servers =
          List.of(rig.servers().get(0), new Server("127.0.0.1", paused.port(), 1, "paused"));
      Cache<String, String> cache =
          near(
              rig.own(
                  RingwayClient.builder()
                      .servers(ServerKind.REDIS, servers)
                      .timeout(Rig.PATIENT)
                      .connect()));
      cache.putAll(Contract.valuesOf(Contract.keys(50)));
      Map<Boolean, List<String>> keys;
      try (Wire wire = Wire.to(paused.port())) {
        keys =
            Contract.keys(50).stream()
                .collect(
                    Collectors.partitioningBy(
                        key -> wire.call("EXISTS", Rig.serverKey("c", key)).startsWith(":1")));
      }
      String lost = keys.get(true).get(0);
      String spared = keys.get(false).get(0);
      awaitCopy(cache, lost, "of " + lost);

      paused.pause();

      assertNoCopyAfterTheBound(cache, lost);
      awaitCopy(cache, spared, "of " + spared);
      paused.resume();
      awaitCopy(cache, lost, "of " + lost);
    }
  }

  @ParameterizedTest
  @MethodSource("kindsForResize")
  void copiesFollowTheirKeysToANewServer(Rig.Kind kind, @TempDir Path folder) throws Exception {
    try (Rig rig = new Rig(kind, 1)) {
      Coordinated ring = new Coordinated(rig, folder, /* failsOver= */ false);
      Cache<String, String> cache = near(ring.client());
      Cache<String, String> other = plain(ring.client());
      List<String> keys = Contract.keys(10);
      other.putAll(Contract.valuesOf(keys));
      keys.forEach(key -> awaitCopy(cache, key, "of " + key));
      Rig.Member added = rig.newMember();

      ring.change(state -> Changes.add(state, added.server));

      assertThat(keys).anyMatch(key -> rig.ownerOf(Rig.serverKey("c", key)) == added);
      keys.forEach(key -> awaitCopy(cache, key, "of " + key));
      other.putAll(keys.stream().collect(Collectors.toMap(key -> key, key -> "new")));
      keys.forEach(key -> awaitCopy(cache, key, "new"));
    }
  }

  @Test
  void linksLogInOverTlsAndAUserWhoMayNotTrackGetsNoCopies(@TempDir Path folder) {
    Authority authority = Authority.in(folder);
    String options =
        "--tls-auth-clients no --user shop on >secret ~* +@all"
            + " --user guest on >secret ~* +@all -client|tracking";
    try (RealServer redis =
        RealServer.redisWithTls("redis-server", authority, options.split(" ", -1))) {
      Function<String, RingwayClient> connect =
          user ->
              RingwayClient.builder()
                  .redis(redis.address())
                  .tls(authority.certificate())
                  .password(user, "secret")
                  .database(3)
                  .timeout(Rig.PATIENT)
                  .connect();
      try (RingwayClient shop = connect.apply("shop");
          RingwayClient guest = connect.apply("guest");
          Wire admin = Wire.to(redis.port(), authority.context())) {
        Cache<String, String> allowed = near(shop);
        Cache<String, String> refused = near(guest);
        soon().until(() -> admin.call("ACL", "LOG").contains("client|tracking"));

        for (String value : List.of("old", "new")) {
          refused.put("k", value);
          awaitCopy(allowed, "k", value);
          assertThat(refused.getIfPresent("k")).isEqualTo(value);
          assertThat(isCopied(refused, "k")).isFalse();
        }
      }
    }
  }
}
