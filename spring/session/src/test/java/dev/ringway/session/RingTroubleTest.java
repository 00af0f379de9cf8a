package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.Cache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import dev.ringway.node.Node;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Leader;
import dev.ringway.session.rig.Log;
import dev.ringway.session.rig.Rig;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sessions on a ring that changes, fills up and loses a node. */
class RingTroubleTest {
  private static final int SESSIONS = 1000;

  @AutoClose private final Rig rig = new Rig();

  static List<Rig.Backend> backends() {
    return Rig.IS_FULL ? List.of(Rig.Backend.values()) : List.of(Rig.Backend.NODES);
  }

  private Server server(Rig.Backend backend, String name) {
    return new Server("127.0.0.1", rig.server(backend), 1, name);
  }

  private static int countVisit(Browser browser) {
    return Integer.parseInt(
        browser.inSession(
            session -> {
              session.setAttribute("visits", (int) session.getAttribute("visits") + 1);
              return session.getAttribute("visits");
            }));
  }

  private static String figure(int port, String name) {
    try (Wire node = Wire.to(port)) {
      return node.call("INFO").replaceAll("(?s).*\n" + name + ":(\\d+).*", "$1");
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void aThousandLiveSessionsOutlastAResizeAndOnNodesAFloodOfCacheTraffic(Rig.Backend backend)
      throws Exception {
    Leader leader =
        new Leader(
            rig, backend, Stream.of("a", "b", "c").map(name -> server(backend, name)).toList());
    Rig.App shop =
        rig.shop(
            List.of(
                "ringway.backend=" + backend.kind,
                "ringway.zookeeper=" + leader.zooKeeper,
                "ringway.pool=" + Leader.POOL));
    int edge = Rig.portOf(rig.edge(List.of(shop), UnaryOperator.identity(), null));
    List<Browser> users =
        Stream.generate(() -> new Browser(edge).set("visits", 0)).limit(SESSIONS).toList();
    int[] visits = new int[SESSIONS];
    Random random = new Random(5);
    Runnable traffic =
        () -> {
          int user = random.nextInt(SESSIONS);
          assertThat(countVisit(users.get(user))).isEqualTo(++visits[user]);
        };
    Server added = server(backend, "d");

    leader.change(state -> Changes.add(state, added), traffic);
    if (Rig.IS_FULL) {
      leader.change(state -> Changes.remove(state, "a"), traffic);
    }
    if (backend == Rig.Backend.NODES) {
      Cache<Object, byte[]> pages =
          shop.context().getBean(RingwayClient.class).cache("pages", Codecs.bytes()).build();
      IntStream.range(0, 2000).forEach(page -> pages.put(page, new byte[50_000]));
      assertThat(figure(added.port(), "evicted_keys")).hasSizeGreaterThan(2);
      assertThat(figure(added.port(), "pinned_bytes")).hasSizeGreaterThan(4);
    }

    assertThat(users.stream().mapToInt(user -> countVisit(user) - 1).toArray()).isEqualTo(visits);
  }

  @Test
  void aDeadNodeCostsOnlyItsOwnSessionsAndAFullOneRefusesOnlyNewOnes() {
    Node dying = rig.node(0);
    Rig.App shop =
        rig.shop(
            List.of(
                "ringway.servers="
                    + Rig.addresses(Rig.portOf(dying.address()), rig.server(Rig.Backend.NODES))));
    List<Browser> earlier =
        Stream.generate(() -> new Browser(shop.port()).set("a", 1)).limit(40).toList();

    dying.close();

    assertThat(earlier.stream().map(user -> user.read("a")).distinct())
        .containsOnly("1", "status 503");
    String large = "x".repeat(100_000);
    try (Log log = new Log()) {
      List<Browser> later =
          Stream.generate(() -> new Browser(shop.port()))
              .limit(100)
              .takeWhile(
                  user ->
                      user.change(session -> session.setAttribute("a", large)).statusCode() != 503)
              .toList();

      assertThat(later).hasSizeBetween(25, 31).allMatch(user -> user.read("a").equals(large));
      assertThat(log.text()).contains("is full; add memory or nodes");
    }
  }
}
