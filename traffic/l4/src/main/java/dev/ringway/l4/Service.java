package dev.ringway.l4;

import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A virtual address and its backends. Of what users write, only addresses, numbers and the
 * interface's name ever reach nft, and all are checked here. Backends' names never do.
 *
 * @param device the interface on which clients' packets arrive. Null means any for NAT, and the
 *     backends' own for direct routing
 * @param backends each with a port
 */
public record Service(
    Mode mode, Target vip, Protocols protocols, @Nullable String device, GroupSpec backends) {
  public static final int MAX_BACKENDS = 256;

  private static final Set<Strategy> STRATEGIES =
      EnumSet.of(Strategy.WEIGHTED, Strategy.ROUND_ROBIN, Strategy.RANDOM, Strategy.HASH);

  /**
   * @throws IllegalArgumentException with the cause and the fix
   */
  public Service {
    checkVip(vip);
    if (device != null) {
      checkedDevice(device);
    }
    checkedStrategy(backends.strategy());
    List<Target> targets = backends.members().stream().map(Member::target).toList();
    if (targets.size() > MAX_BACKENDS) {
      throw new IllegalArgumentException(
          "%s has %d backends; list at most %d".formatted(vip, targets.size(), MAX_BACKENDS));
    }
    Set<String> seen = new HashSet<>();
    for (Target backend : targets) {
      checkBackend(backend, vip, mode);
      if (!seen.add(backend.toString())) {
        throw new IllegalArgumentException(
            "the backend %s is listed twice; remove one, or give it more weight"
                .formatted(backend));
      }
    }
    if (mode == Mode.DIRECT) {
      checkMarks(targets);
    }
  }

  /** Reads {@code ADDRESS:PORT} or {@code [ADDRESS]:PORT}. */
  public static Target parseVip(String text) {
    Target vip = Target.parse(text);
    checkVip(vip);
    return vip;
  }

  public static String checkedDevice(String name) {
    if (!name.matches("\\w[\\w.-]{0,14}")) {
      throw new IllegalArgumentException(
          "an interface's name has up to 15 letters, digits, dots, dashes and underscores;"
              + " see 'ip link' for this machine's");
    }
    return name;
  }

  public static Strategy checkedStrategy(Strategy strategy) {
    if (!STRATEGIES.contains(strategy)) {
      throw new IllegalArgumentException(
          "the kernel sees no requests or response times; set the service's balance to weighted,"
              + " round_robin, random or source");
    }
    return strategy;
  }

  private static void checkVip(Target vip) {
    checkRoutable(vip);
    if (vip.port() == 0) {
      throw new IllegalArgumentException(
          "the virtual address has no port; write it like " + vip.orPort(80));
    }
  }

  static void checkRoutable(Target target) {
    InetAddress address = target.address();
    if (address.isLoopbackAddress()
        || (address instanceof Inet6Address && address.isLinkLocalAddress())
        || target.host().equals("255.255.255.255")) {
      throw new IllegalArgumentException(
          "the kernel cannot forward packets for %s; give an address that other machines can reach"
              .formatted(target.host()));
    }
  }

  private static void checkBackend(Target backend, Target vip, Mode mode) {
    checkRoutable(backend);
    if (Family.of(backend) != Family.of(vip)) {
      throw new IllegalArgumentException(
          "%s and its backend %s mix IPv4 and IPv6; use one version for a service"
              .formatted(vip, backend));
    } else if (backend.address().equals(vip.address())) {
      throw new IllegalArgumentException(
          "the backend %s has the virtual address; give the backend's own".formatted(backend));
    } else if (backend.port() == 0) {
      throw new IllegalArgumentException("the backend %s has no port; add one".formatted(backend));
    } else if (mode == Mode.DIRECT && backend.port() != vip.port()) {
      throw new IllegalArgumentException(
          "direct routing cannot change the port from %d to that of %s; make them equal, or use NAT"
              .formatted(vip.port(), backend));
    }
  }

  private static void checkMarks(List<Target> targets) {
    Map<String, Target> byMark = new HashMap<>();
    for (Target backend : targets) {
      Target twin = byMark.put(DirectRules.markOf(backend), backend);
      if (twin != null) {
        throw new IllegalArgumentException(
            "the rules cannot tell %s from %s, whose hashes are equal; give one another address"
                .formatted(backend.host(), twin.host()));
      }
    }
  }

  Family family() {
    return Family.of(vip);
  }

  Table table() {
    return new Table(mode, vip);
  }

  List<Target> targets() {
    return backends.members().stream().map(Member::target).toList();
  }

  @Override
  public String toString() {
    return "%s (%s, %s)".formatted(vip, mode, String.join(" and ", protocols.names()));
  }
}
