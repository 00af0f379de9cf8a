package dev.ringway.l4;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ringway.check.Target;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What can be done with a service's table while no {@link L4Balancer} keeps it. */
public final class Tables {
  private static final String UNKNOWN_MAC = "00:00:00:00:00:00";
  private static final String USUAL_DEVICE = "eth0";

  private Tables() {}

  /**
   * Returns the rules with every backend up, as input for {@code nft -f}. It needs neither
   * privileges nor nft, and works on a machine that is not the balancer.
   */
  public static String print(Service service) {
    return print(service, Machine.LOCAL);
  }

  static String print(Service service, Machine machine) {
    StringBuilder notes = new StringBuilder("The rules for " + service + ".\n");
    Link link = null;
    if (service.mode() == Mode.DIRECT) {
      link = linkOrPlaceholders(service, machine, notes);
      notes.append("Run this on each backend:\n");
      notes.append(new BackendSetup(service.vip()).toString().indent(2));
    }
    return notes.toString().lines().map(line -> "# " + line + "\n").collect(joining())
        + Plan.allUp(service, link).script(null);
  }

  private static Link linkOrPlaceholders(Service service, Machine machine, StringBuilder notes) {
    Link known;
    try {
      known = new Neighbours(service, machine).learnAll();
    } catch (IllegalArgumentException elsewhere) {
      notes.append("They cannot run here: ").append(elsewhere.getMessage()).append(".\n");
      known = new Link(requireNonNullElse(service.device(), USUAL_DEVICE), UNKNOWN_MAC, Map.of());
    }
    Map<InetAddress, String> macs = new HashMap<>(known.macs());
    service.targets().forEach(backend -> macs.putIfAbsent(backend.address(), UNKNOWN_MAC));
    if (macs.size() > known.macs().size()) {
      notes.append(UNKNOWN_MAC + " stands for a MAC address that is not known yet.\n");
    }
    return new Link(known.device(), known.ownMac(), macs);
  }

  /**
   * Removes the tables of these virtual addresses in one transaction, whatever their mode.
   *
   * @return those that had one
   * @throws KernelException if it cannot, as when a running balancer would put one back
   */
  public static List<Target> remove(List<Target> vips) {
    return remove(vips, Machine.LOCAL);
  }

  static List<Target> remove(List<Target> vips, Machine machine) {
    Ruleset ruleset = Ruleset.read(machine);
    List<Table> tables =
        vips.stream().flatMap(vip -> Table.allFor(vip).stream()).filter(ruleset::has).toList();
    tables.forEach(ruleset::requireNoRunningOwner);
    machine.commit(tables.stream().map(Table::removal).collect(joining()));
    tables.stream()
        .filter(table -> table.mode() == Mode.NAT)
        .forEach(table -> Conntrack.releaseAll(table.vip(), machine));
    return tables.stream().map(Table::vip).distinct().toList();
  }
}
