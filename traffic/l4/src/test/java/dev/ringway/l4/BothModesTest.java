package dev.ringway.l4;

import static dev.ringway.l4.Family.IPV4;
import static dev.ringway.l4.Site.address;
import static dev.ringway.l4.Site.servers;
import static dev.ringway.l4.Site.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ringway.balance.Strategy;
import dev.ringway.testkit.Caller;
import dev.ringway.testkit.Caller.Flow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What clients see, in either mode. */
class BothModesTest extends OnASite {
  private static final List<String> PROTOCOLS = Protocols.BOTH.names();

  static Stream<Arguments> everyKind() {
    return Stream.of(Mode.values())
        .flatMap(mode -> Stream.of(Family.values()).map(family -> Arguments.of(mode, family)));
  }

  /** For what does not depend on the IP version. */
  static Stream<Arguments> kinds() {
    return everyKind()
        .filter(kind -> kind.get()[1] == IPV4 || Boolean.getBoolean("ringway.fullMatrix"));
  }

  @ParameterizedTest
  @MethodSource("everyKind")
  void sharesFollowTheWeights(Mode mode, Family family) {
    site.start(service(mode, family, 1, 2, 3), "up up up");

    long slack = mode == Mode.NAT ? 0 : 25;
    for (String protocol : PROTOCOLS) {
      Map<String, Long> shares = site.shares(protocol, family, 240);
      assertThat(shares.get("a")).isCloseTo(40, within(slack));
      assertThat(shares.get("b")).isCloseTo(80, within(slack));
      assertThat(shares.get("c")).isCloseTo(120, within(slack));
      assertThat(site.open(protocol, family).ask().client())
          .isEqualTo(address(family, mode == Mode.NAT ? Site.BALANCER : Site.CLIENT));
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void flowsOutliveEveryChangeOfTheOthersAndTheirOwnBackendsDraining(Mode mode, Family family) {
    site.start(service(mode, family, 1, 1), "up up");
    List<Flow> flows = new ArrayList<>(site.open("tcp", family, 20));
    flows.addAll(site.open("udp", family, 20));
    List<String> servers = servers(flows);
    assertThat(servers).contains("a", "b");

    Keeper keeper = site.start(service(mode, family, 1, 1, 20), "up up up");
    assertThat(site.shares("tcp", family, 20).get("c")).isGreaterThan(10);
    assertThat(servers(flows)).isEqualTo(servers);
    for (String health : List.of("up up down", "up up up", "draining draining up")) {
      site.change(keeper, health);
      assertThat(servers(flows)).as(health).isEqualTo(servers);
    }
    assertThat(site.shares("tcp", family, 20)).containsOnlyKeys("c");
    assertThat(site.shares("udp", family, 20)).containsOnlyKeys("c");
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void udpFlowsLeaveADeadBackendAndStayWhereTheyWent(Mode mode, Family family) {
    Keeper keeper = site.start(service(mode, family, 1, 1, 1), "up up up");
    List<Flow> flows = site.open("udp", family, 30);
    List<String> before = servers(flows);

    site.change(keeper, "down up up");
    List<String> after = servers(flows);
    site.change(keeper, "up up up");

    assertThat(before).contains("a");
    assertThat(after).doesNotContain("a").isEqualTo(servers(flows));
    for (int i = 0; i < flows.size(); i++) {
      assertThat(before.get(i)).isIn("a", after.get(i));
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aBackendThatIsDownButNotDeadFinishesItsConnections(Mode mode, Family family) {
    Keeper keeper = site.start(service(mode, family, 1, 1), "up down");
    Flow connection = site.open("tcp", family);
    Flow datagrams = site.open("udp", family);
    assertThat(servers(List.of(connection, datagrams))).containsExactly("a", "a");

    for (String health : List.of("unwell up", "drained up")) {
      site.change(keeper, health);
      assertThat(servers(List.of(connection, datagrams))).as(health).containsExactly("a", "b");
      assertThat(site.shares("tcp", family, 10)).containsOnlyKeys("b");
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void withAllDownAllAreUsedAndWithAllDrainingNewClientsAreRefused(Mode mode, Family family) {
    Keeper keeper = site.start(service(mode, family, 1, 1), "down down");
    assertThat(site.shares("tcp", family, 20)).containsOnlyKeys("a", "b");
    Flow earlier = site.open("tcp", family);

    site.change(keeper, "draining draining");

    assertThat(earlier.ask().server()).isIn("a", "b");
    for (String protocol : PROTOCOLS) {
      assertThatThrownBy(() -> site.open(protocol, family).ask()).hasMessageContaining("refused");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSourceHashKeepsEachClientWithOneBackend(Mode mode) {
    site.client.shell("for i in $(seq 130 149); do ip address replace 192.0.2.$i dev eth0; done");
    site.start(service(mode, IPV4, Strategy.HASH, 1, 1, 1), "up up up");

    Set<String> all = new HashSet<>();
    for (int client = 130; client < 150; client++) {
      String from = address(IPV4, client);
      List<String> servers =
          servers(
              Stream.of("tcp", "tcp", "udp")
                  .map(kind -> site.caller.open(kind, address(IPV4, Site.VIP), Site.PORT, from, 0))
                  .toList());
      assertThat(servers).containsOnly(servers.get(0));
      all.addAll(servers);
    }
    assertThat(all).hasSize(3);
  }

  @Test
  void natCanAlsoChooseAtRandomOrWithoutWeights() {
    site.start(service(Mode.NAT, IPV4, Strategy.ROUND_ROBIN, 1, 9), "up up");
    assertThat(site.shares("udp", IPV4, 20)).isEqualTo(Map.of("a", 10L, "b", 10L));

    site.start(service(Mode.NAT, IPV4, Strategy.RANDOM, 1, 3), "up up");
    List<String> servers = servers(site.open("udp", IPV4, 400));
    assertThat(servers.stream().filter("a"::equals).count()).isCloseTo(100, within(55L));
    assertThat(servers.subList(0, 200)).isNotEqualTo(servers.subList(200, 400));
  }

  @ParameterizedTest
  @EnumSource
  void natAlsoServesTheBalancersOwnConnections(Family family) {
    site.start(service(Mode.NAT, family, 1), "up");

    try (Caller own = new Caller(site.balancer)) {
      assertThat(own.open("tcp", address(family, Site.VIP), Site.PORT).ask().server())
          .isEqualTo("a");
    }
  }

  @Test
  void natLeavesOtherTrafficToItsBackendsAlone() {
    site.start(service(Mode.NAT, IPV4, 1), "up");
    site.balancer.shell(
        """
        nft 'add table ip other
          add chain ip other in { type nat hook prerouting priority 0; }
          add rule ip other in tcp dport 81 dnat to 192.0.2.31:80'
        """);
    site.backends.get(0).shell("ip route add 192.0.2.10 via 192.0.2.20");
    try {
      assertThat(site.caller.open("tcp", "192.0.2.100", 81).ask().client()).isEqualTo("192.0.2.10");
      assertThat(site.open("tcp", IPV4).ask().client()).isEqualTo("192.0.2.20");
    } finally {
      site.backends.get(0).shell("ip route delete 192.0.2.10");
    }
  }

  @ParameterizedTest
  @MethodSource("everyKind")
  void aDatagramInFragmentsArrives(Mode mode, Family family) {
    site.start(service(mode, family, 1, 1, 1), "up up up");

    for (Flow flow : site.open("udp", family, 5)) {
      assertThat(flow.ask(5000)).isEqualTo(flow.ask());
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void printedAndSavedRulesLoadAndWork(Mode mode, Family family) {
    site.balancer.shell("nft -f -", Tables.print(service(mode, family, 1, 1), site.machine));
    List<Flow> flows = site.open("tcp", family, 20);
    assertThat(servers(flows)).containsOnly("a", "b");

    String saved = site.balancer.shell("nft list ruleset 2>&1");
    assertThat(site.balancer.shell("nft -f - 2>&1", "flush ruleset\n" + saved)).isEmpty();

    assertThat(site.shares("udp", family, 20)).containsOnlyKeys("a", "b");
  }
}
