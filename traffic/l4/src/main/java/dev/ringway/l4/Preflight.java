package dev.ringway.l4;

import java.util.ArrayList;
import java.util.List;

/** What a service needs of this machine beyond its own table. None of it is changed here. */
final class Preflight {
  private Preflight() {}

  /**
   * @throws KernelException if the service cannot work
   */
  static void check(Service service, Ruleset ruleset, Machine machine) {
    Table.allFor(service.vip()).forEach(ruleset::requireNoRunningOwner);
    ruleset.requireOwnFormat(service.table());
    String device = service.device();
    if (service.mode() == Mode.NAT) {
      requireForwarding(service.family(), machine);
      if (device != null) {
        Interfaces.describe(device, machine);
      }
    } else if (device != null) {
      Interfaces.macOf(device, machine);
    }
  }

  private static void requireForwarding(Family family, Machine machine) {
    String setting = family.forwardingSetting;
    if (machine.run("cat", "/proc/sys/" + setting.replace('.', '/')).strip().equals("0")) {
      throw new KernelException(
          "NAT needs this machine to forward packets; run 'sysctl -w %s=1'".formatted(setting));
    }
  }

  /** Returns what may keep clients from their answers. */
  static List<String> warnings(Service service, Ruleset ruleset, Machine machine) {
    List<String> warnings = new ArrayList<>();
    if (!Interfaces.isLocal(service.vip(), machine)) {
      warnings.add(
          ("%s is not an address of this machine. Unless a router sends it here, run"
                  + " 'ip address add %s dev INTERFACE'")
              .formatted(service.vip().host(), Interfaces.asSecondary(service.vip())));
    }
    if (service.mode() == Mode.NAT && ruleset.dropsForwardedPacketsByDefault()) {
      warnings.add(
          "This machine's firewall drops forwarded packets by default. Unless it has one, give its"
              + " forward chain the rule 'ct status dnat accept'");
    }
    if (service.mode() == Mode.NAT
        && service.protocols() != Protocols.TCP
        && Machine.find(Conntrack.PROGRAM).isEmpty()) {
      warnings.add(
          "UDP clients will stay with a dead backend until they pause. Install the package"
              + " conntrack, or balance only TCP");
    }
    return warnings;
  }
}
