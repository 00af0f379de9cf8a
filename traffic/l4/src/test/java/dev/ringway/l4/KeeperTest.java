package dev.ringway.l4;

import static dev.ringway.l4.Family.IPV4;
import static dev.ringway.l4.Site.servers;
import static dev.ringway.l4.Site.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.testkit.Caller.Flow;
import dev.ringway.testkit.Host;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A table among other tables, processes and administrators. */
class KeeperTest extends OnASite {
  private String tables() {
    return site.balancer.shell("nft list tables");
  }

  @Test
  void aRestartKeepsDrainingAndGivesABackendThatLooksDeadAMoment() {
    Service service = service(Mode.DIRECT, IPV4, 1, 1, 1);
    Keeper first = site.start(service, "up up up");
    List<Flow> flows = site.open("udp", IPV4, 20);
    List<String> servers = servers(flows);
    site.change(first, "draining up up");

    Keeper second = site.start(service, "up down up");

    assertThat(servers(flows)).contains("a", "b").isEqualTo(servers);
    assertThat(site.shares("tcp", IPV4, 20)).containsOnlyKeys("c");
    assertThat(service.targets()).map(second::wasDraining).containsExactly(true, false, false);
    await().pollInterval(Duration.ofMillis(500)).until(() -> second.plan().serving().size() == 2);
    site.change(second, "up down up");
    assertThat(servers(flows)).contains("a").doesNotContain("b");
  }

  @ParameterizedTest
  @EnumSource
  void flushedRulesComeBackAndIntactOnesAreNotWrittenAgain(Mode mode) {
    Service service = service(mode, IPV4, 1, 1);
    Keeper keeper = site.start(service, "up down");
    String handles = site.balancer.shell("nft -ast list ruleset");
    site.shares("tcp", IPV4, 5);
    site.change(keeper, "up down");
    assertThat(site.balancer.shell("nft -ast list ruleset")).isEqualTo(handles);

    for (String what : List.of("ruleset", "table " + service.table())) {
      site.balancer.shell("nft flush " + what);
      Flow meanwhile = site.open("udp", IPV4);
      assertThatThrownBy(meanwhile::ask).hasMessageContaining("refused");
      site.change(keeper, "up down");
      assertThat(site.shares("tcp", IPV4, 10)).containsOnlyKeys("a");
      assertThat(meanwhile.ask().server()).isEqualTo("a");
    }
  }

  @Test
  void servicesAndOthersRulesLiveSideBySide() {
    site.balancer.shell(
        "nft 'add table ip mine; add chain ip mine c; add rule ip mine c tcp dport 22 accept'");
    String mine = site.balancer.shell("nft list ruleset");
    Target otherPort = Target.parse("192.0.2.100:8000");
    GroupSpec onlyC = GroupSpec.of(List.of(Target.parse("192.0.2.33:80")));
    site.start(new Service(Mode.NAT, otherPort, Protocols.TCP, "eth0", onlyC), "up");

    for (Mode mode : List.of(Mode.NAT, Mode.DIRECT, Mode.NAT)) {
      site.start(service(mode, IPV4, 1), "up");
      assertThat(tables().lines()).hasSize(3);
      assertThat(site.open("tcp", IPV4).ask().server()).isEqualTo("a");
    }
    List<Target> vip = List.of(Site.vip(IPV4));
    assertThat(Tables.remove(vip, site.machine)).isEqualTo(vip);
    assertThat(Tables.remove(vip, site.machine)).isEmpty();
    assertThat(site.caller.open("tcp", "192.0.2.100", 8000).ask().server()).isEqualTo("c");

    Tables.remove(List.of(otherPort), site.machine);
    assertThat(site.balancer.shell("nft list ruleset")).isEqualTo(mine);
  }

  @Test
  void ofTwoProcessesThatCannotSeeEachOtherTheLaterKeepsTheTable() {
    Service service = service(Mode.NAT, IPV4, 1, 1);
    Keeper earlier = site.start(service, "up down");
    Owner unseen = new Owner(0, 0, System.currentTimeMillis() + 1);
    Keeper later = new Keeper(service, Ruleset.read(site.machine), unseen, site.machine);

    site.change(later, "down up");
    site.change(earlier, "up up");
    assertThat(site.shares("tcp", IPV4, 10)).containsOnlyKeys("b");

    site.reset();
    site.change(earlier, "up down");
    assertThat(site.shares("tcp", IPV4, 10)).containsOnlyKeys("a");
  }

  @Test
  void aTableOfAnotherFormatIsNotAdoptedButCanBeRemoved() {
    Service service = service(Mode.NAT, IPV4, 1);
    site.machine.commit(Tables.print(service).replace("Ringway format 1", "Ringway format 2"));

    assertThatThrownBy(() -> site.keeper(service)).hasMessageContaining("--remove' first");
    Tables.remove(List.of(service.vip()), site.machine);
    assertThat(tables()).isEmpty();
  }

  @Test
  void whatTheMachineLacksIsNamedWithItsFix() {
    Host bare = site.network.isolatedHost("bare");
    bare.shell("sysctl -w net.ipv4.ip_forward=0 net.ipv6.conf.all.forwarding=0");
    Machine machine = Site.machineOf(bare);
    Ruleset none = Ruleset.read(machine);
    for (Family family : Family.values()) {
      assertThatThrownBy(() -> Preflight.check(service(Mode.NAT, family, 1), none, machine))
          .hasMessageContaining("sysctl -w " + family.forwardingSetting + "=1");
    }
    Service nat = service(Mode.NAT, IPV4, 1);
    assertThatThrownBy(
            () ->
                site.keeper(new Service(Mode.NAT, nat.vip(), Protocols.TCP, "x0", nat.backends())))
        .hasMessageContaining("no interface 'x0'");
    assertThatThrownBy(() -> machine.run("absent-program"))
        .hasMessage("absent-program is not installed; install Linux's package absent-program");

    assertThat(Preflight.warnings(nat, none, site.machine)).isEmpty();
    bare.shell(
        "nft 'add table inet f; add chain inet f c { type filter hook forward priority 0; policy drop; }'");
    assertThat(String.join("\n", Preflight.warnings(nat, Ruleset.read(machine), machine)))
        .contains("ip address add 192.0.2.100/32", "ct status dnat accept");
  }
}
