package dev.ringway.l4;

import dev.ringway.check.Target;
import java.util.List;

/**
 * What a backend needs for direct routing: it accepts packets for the virtual address, and never
 * tells the network that it has that address.
 *
 * @param vip its port does not matter
 */
public record BackendSetup(Target vip) {
  public BackendSetup {
    Service.checkRoutable(vip);
  }

  /** Sets this machine up, until its next boot. */
  public void apply() {
    apply(Machine.LOCAL);
  }

  void apply(Machine machine) {
    if (Interfaces.isLocal(vip, machine) && !isOnLoopback(machine)) {
      throw new KernelException(
          "this machine offers %s to its network, as a balancer does; run this on the backends"
              .formatted(vip.host()));
    }
    commands().forEach(command -> machine.run(command.split(" ", -1)));
  }

  /** Takes the address off this machine. The ARP settings stay, for other virtual addresses. */
  public void remove() {
    remove(Machine.LOCAL);
  }

  void remove(Machine machine) {
    if (isOnLoopback(machine)) {
      String length = Family.of(vip) == Family.IPV4 ? "/32" : "/128";
      machine.run("ip", "address", "delete", vip.host() + length, "dev", "lo");
    }
  }

  private boolean isOnLoopback(Machine machine) {
    return !machine.run("ip", "address", "show", "dev", "lo", "to", vip.host()).isBlank();
  }

  /** The settings come first, or the backend could answer one ARP request and take all traffic. */
  private List<String> commands() {
    String address = "ip address replace " + Interfaces.asSecondary(vip) + " dev lo";
    return Family.of(vip) == Family.IPV6
        ? List.of(address)
        : List.of(
            "sysctl -w net.ipv4.conf.all.arp_ignore=1 net.ipv4.conf.all.arp_announce=2", address);
  }

  /** Returns the commands that {@link #apply} runs, one in each line. */
  @Override
  public String toString() {
    return String.join("\n", commands());
  }
}
