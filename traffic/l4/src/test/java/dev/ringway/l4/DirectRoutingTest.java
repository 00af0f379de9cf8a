package dev.ringway.l4;

import static dev.ringway.l4.Family.IPV4;
import static dev.ringway.l4.Mode.DIRECT;
import static dev.ringway.l4.Site.address;
import static dev.ringway.l4.Site.servers;
import static dev.ringway.l4.Site.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.testkit.Caller;
import dev.ringway.testkit.Caller.Flow;
import dev.ringway.testkit.Host;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectRoutingTest extends OnASite {
  private static final int MIB = 1 << 20;

  private int remembered(String map) {
    String listing = site.balancer.shell("nft list map netdev ringway_192_0_2_100_80 " + map);
    return listing.split("expires", -1).length - 1;
  }

  @Test
  void aClosedConnectionIsNotRememberedForLong() {
    site.start(service(DIRECT, IPV4, 1, 1), "up up");
    List<Flow> flows = site.open("tcp", IPV4, 10);
    servers(flows);
    assertThat(remembered("connections")).isEqualTo(10);

    flows.forEach(Flow::close);

    await().until(() -> remembered("connections") == 0);
    assertThat(remembered("closing")).isEqualTo(10);
  }

  @Test
  void connectionsThatAreSilentOrHalfClosedStayToo() {
    Keeper keeper = site.start(service(DIRECT, IPV4, 1, 1), "up down");
    Flow silent = site.open("tcp", IPV4);
    Flow halfClosed = site.open("tcp", IPV4);
    halfClosed.request(8 * MIB);
    halfClosed.shutdownOutput();

    site.change(keeper, "draining up");

    assertThat(silent.ask().server()).isEqualTo("a");
    assertThat(halfClosed.read(9 * MIB)).isEqualTo(8 * MIB);
  }

  @Test
  void aConnectionThatBeganElsewhereIsRememberedFromItsNextRequest() {
    Keeper keeper = site.start(service(DIRECT, IPV4, 1, 1), "up down");
    Flow flow = site.open("tcp", IPV4);
    site.balancer.shell("nft flush map netdev ringway_192_0_2_100_80 connections");

    flow.ask();
    site.change(keeper, "draining up");

    assertThat(remembered("connections")).isEqualTo(1);
    assertThat(flow.ask().server()).isEqualTo("a");
  }

  @Test
  void aDeadBackendsClientsAreResetAndANewConnectionFromTheSamePortChoosesAgain() {
    Keeper keeper = site.start(service(DIRECT, IPV4, 1, 1), "up down");
    Flow first = site.caller.open("tcp", "192.0.2.100", Site.PORT, "", 9000);
    site.change(keeper, "down up");
    assertThatThrownBy(first::ask).hasMessageContaining("reset");
    first.close();

    site.change(keeper, "draining up");

    Flow second = site.caller.open("tcp", "192.0.2.100", Site.PORT, "", 9000);
    assertThat(second.ask().server()).isEqualTo("b");
  }

  @Test
  void connectionsFollowABackendToItsNewMacAddress() {
    Keeper keeper = site.start(service(DIRECT, IPV4, 1), "up");
    Flow flow = site.open("tcp", IPV4);

    site.backends.get(0).shell("ip link set eth0 address 02:00:00:00:00:99");
    site.change(keeper, "down");

    await()
        .untilAsserted(
            () -> {
              site.change(keeper, "down");
              assertThat(site.balancer.shell("nft -t list ruleset")).contains("02:00:00:00:00:99");
            });
    assertThat(flow.ask().server()).isEqualTo("a");
  }

  @Test
  void aBackendWhoseMacAddressIsUnknownGetsNothingUntilItAppears() {
    Keeper keeper = site.start(service(DIRECT, IPV4, 1, 1, 1, 50), "up up up up");
    assertThat(site.shares("tcp", IPV4, 20)).containsOnlyKeys("a", "b", "c");

    Host late = site.host("d", 34);
    new BackendSetup(Site.vip(IPV4)).apply(Site.machineOf(late));
    late.respond("d", Site.PORT);

    await()
        .untilAsserted(
            () -> {
              site.change(keeper, "up up up up");
              assertThat(site.shares("tcp", IPV4, 5)).containsKey("d");
            });
  }

  @Test
  void aRestartKnowsTheMacAddressesInTheTable() {
    Service service = service(DIRECT, IPV4, 1, 1);
    site.start(service, "up up");
    site.balancer.shell("ip link set eth0 arp off");
    try {
      site.start(service, "up up");
    } finally {
      site.balancer.shell("ip link set eth0 arp on");
    }

    assertThat(site.shares("tcp", IPV4, 20)).containsOnlyKeys("a", "b");
  }

  @Test
  void aRoutersComplaintAboutALargeReplyReachesTheBackend() {
    Host router = site.host("router", 1);
    Host remote = site.network.isolatedHost("remote");
    router.connect(remote, "wan");
    router.bringUp("wan", "203.0.113.1/24", "2001:db8:1::1/64");
    remote.bringUp("wan", "203.0.113.2/24", "2001:db8:1::2/64");
    remote.shell("ip route add default via 203.0.113.1; ip route add default via 2001:db8:1::1");
    router.shell(
        """
        sysctl -w net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1
        ip route add 203.0.113.2 dev wan mtu lock 1280
        ip route add 2001:db8:1::2 dev wan mtu lock 1280
        """);
    for (Host backend : site.backends) {
      backend.shell("ip route add default via 192.0.2.1; ip route add default via 2001:db8::1");
    }
    Caller caller = new Caller(remote);

    for (Family family : Family.values()) {
      site.start(service(DIRECT, family, 1, 1, 1), "up up up");
      Flow flow = caller.open("tcp", address(family, Site.VIP), Site.PORT);
      flow.request(MIB);
      assertThat(flow.read(MIB)).isEqualTo(MIB);
    }
  }

  @Test
  void clientsMayArriveOnAnotherInterfaceThanTheBackends() {
    Host outside = site.network.isolatedHost("outside");
    site.balancer.connect(outside, "front.1");
    site.balancer.bringUp("front.1", "198.51.100.1/24");
    outside.bringUp("front.1", "198.51.100.2/24");
    outside.shell("ip route add default via 198.51.100.1");
    site.backends.get(0).connect(outside, "back");
    site.backends.get(0).bringUp("back", "198.51.100.3/24");
    outside.bringUp("back");
    Service usual = service(DIRECT, IPV4, 1);
    site.start(usual, "up");

    site.start(new Service(DIRECT, usual.vip(), Protocols.TCP, "front.1", usual.backends()), "up");

    assertThat(new Caller(outside).open("tcp", "192.0.2.100", Site.PORT).ask())
        .isEqualTo(new Caller.Answer("a", "198.51.100.2"));
    assertThatThrownBy(() -> site.open("tcp", IPV4)).hasMessageContaining("refused");
  }

  @Test
  void backendsThatAreNoNeighboursAreRefusedButCanBePrinted() {
    assertThatThrownBy(() -> site.keeper(withBackend("192.0.2.20:80")))
        .hasMessageContaining("is this machine");
    Service far = withBackend("203.0.113.9:80");
    assertThatThrownBy(() -> site.keeper(far)).hasMessageContaining("not on a network");
    assertThat(Tables.print(far, site.machine))
        .contains("not on a network", "00:00:00:00:00:00 stands for", "arp_ignore=1");
  }

  private static Service withBackend(String backend) {
    GroupSpec group = GroupSpec.of(List.of(Target.parse(backend)));
    return new Service(DIRECT, Site.vip(IPV4), Protocols.BOTH, null, group);
  }

  @Test
  void theSetupCanBeRepeatedAndUndoneAndIsRefusedOnABalancer() {
    for (Family family : Family.values()) {
      Host host = site.network.isolatedHost("new-" + family);
      BackendSetup setup = new BackendSetup(Site.vip(family));
      setup.apply(Site.machineOf(host));
      setup.apply(Site.machineOf(host));
      assertThat(host.shell("ip address")).contains(address(family, Site.VIP));
      setup.remove(Site.machineOf(host));
      setup.remove(Site.machineOf(host));
      assertThat(host.shell("ip address")).doesNotContain(address(family, Site.VIP));
      assertThatThrownBy(() -> setup.apply(site.machine)).hasMessageContaining("on the backends");
    }
  }
}
