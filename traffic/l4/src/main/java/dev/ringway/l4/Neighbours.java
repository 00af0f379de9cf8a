package dev.ringway.l4;

import dev.ringway.check.Target;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns the MAC addresses of a direct service's backends from the kernel's neighbour table, which
 * takes no privileges. An address is kept until another is learned.
 */
final class Neighbours {
  private static final Logger LOG = LoggerFactory.getLogger(Neighbours.class);

  private static final String MAC = "(?:[0-9a-f]{2}:){5}[0-9a-f]{2}";
  private static final Pattern NEIGHBOUR =
      Pattern.compile("(?m)^(\\S+) lladdr (" + MAC + ") (.*)$");
  private static final Pattern IN_TABLE = Pattern.compile("(0x\\p{XDigit}{8}).*? : (" + MAC + ")");
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(50);

  private final Machine machine;
  private final List<Target> backends;
  private final String device;
  private final Map<InetAddress, String> macs = new HashMap<>();

  /**
   * @throws KernelException unless all backends are on one Ethernet network with this machine
   */
  Neighbours(Service service, Machine machine) {
    this.machine = machine;
    backends = service.targets();
    device = Interfaces.toBackends(service, machine);
  }

  /** Starts from the addresses in a table, which the neighbour table may have dropped. */
  void adopt(Table table) {
    Map<String, String> byMark =
        table
            .elements("map", Table.MACS, IN_TABLE, machine)
            .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));
    for (Target backend : backends) {
      macs.computeIfAbsent(backend.address(), any -> byMark.get(DirectRules.markOf(backend)));
    }
  }

  /** Gives the backends that are not known yet a moment to answer. */
  Link learnAll() {
    long deadline = System.nanoTime() + FIRST_WAIT.toNanos();
    Link link = learn();
    while (link.macs().size() < backends.size() && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(POLL.toNanos());
      link = learn();
    }
    return link;
  }

  /** Returns what is known now, and has the kernel ask about what is missing or old. */
  Link learn() {
    Map<String, MatchResult> entries = new HashMap<>();
    NEIGHBOUR
        .matcher(machine.run("ip", "neighbour", "show", "dev", device))
        .results()
        .forEach(entry -> entries.put(entry.group(1), entry));
    for (Target backend : backends) {
      MatchResult entry = entries.get(backend.host());
      if (entry != null) {
        String earlier = macs.put(backend.address(), entry.group(2));
        if (earlier != null && !earlier.equals(entry.group(2))) {
          LOG.info("The MAC address of {} is now {}", backend.host(), entry.group(2));
        }
      }
      if (entry == null || entry.group(3).contains("STALE")) {
        // To send anything, the kernel first has to ask for the address.
        machine.sendDatagram(backend.address());
      }
    }
    return new Link(device, Interfaces.macOf(device, machine), Map.copyOf(macs));
  }

  /** The kernel would go on trusting a replaced machine's address for up to a minute. */
  void doubt(Target backend) {
    machine.attempt("ip", "neighbour", "flush", "to", backend.host(), "dev", device);
  }
}
