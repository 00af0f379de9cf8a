package dev.ringway.dns;

import dev.ringway.check.GroupSpec;
import dev.ringway.transport.Address;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a DNS server answers, and where.
 *
 * @param addresses each takes both UDP and TCP
 * @param groups those that the zones' hosts name
 */
public record DnsSettings(
    List<Address.Tcp> addresses,
    List<Zone> zones,
    Map<String, GroupSpec> groups,
    RateLimit rateLimit,
    TcpLimits tcp) {

  /**
   * Bounds on TCP connections.
   *
   * @param maxConnections on each address. One network may have an eighth of them
   * @param idleTimeout the longest wait for the next whole query
   */
  public record TcpLimits(int maxConnections, Duration idleTimeout) {
    public static final TcpLimits DEFAULT = new TcpLimits(4096, Duration.ofSeconds(10));

    int maxPerNetwork() {
      return Math.max(1, maxConnections / 8);
    }
  }

  public DnsSettings {
    addresses = withoutCovered(addresses);
    zones = List.copyOf(zones);
    groups = Collections.unmodifiableMap(new LinkedHashMap<>(groups));
    Set<String> apexes = new HashSet<>();
    zones.forEach(zone -> addOnce(apexes, zone.name()));
    Set<String> hosts = new HashSet<>();
    for (Zone zone : zones) {
      for (Host host : zone.hosts()) {
        addOnce(hosts, host.name());
        checkHost(host, zone, apexes, groups.keySet());
      }
    }
    checkNameServers(zones, apexes, hosts);
  }

  /** {@code [::]} takes all of both families, and no other address could share its port. */
  private static List<Address.Tcp> withoutCovered(List<Address.Tcp> addresses) {
    return addresses.stream()
        .map(
            one -> {
              Address.Tcp wildcard = new Address.Tcp("::", one.port());
              return addresses.contains(wildcard) ? wildcard : one;
            })
        .distinct()
        .toList();
  }

  private static void addOnce(Set<String> names, String name) {
    if (!names.add(name)) {
      throw new IllegalArgumentException(name + " is listed twice; remove one");
    }
  }

  private static void checkHost(Host host, Zone zone, Set<String> apexes, Set<String> groups) {
    String closest = zoneOf(host.name(), apexes);
    if (!closest.equals(zone.name())) {
      throw new IllegalArgumentException(
          "%s belongs to the zone %s; move it there".formatted(host.name(), closest));
    }
    if (!groups.containsAll(host.groups())) {
      throw new IllegalArgumentException(
          "%s needs the groups %s; declare them".formatted(host.name(), host.groups()));
    }
  }

  /**
   * A resolver believes what a zone says of its own servers, and would lose one with no address.
   */
  private static void checkNameServers(List<Zone> zones, Set<String> apexes, Set<String> hosts) {
    List<Zone.NameServer> all =
        zones.stream().flatMap(zone -> zone.nameServers().stream()).toList();
    Set<String> withAddresses = new HashSet<>(hosts);
    for (Zone.NameServer server : all) {
      if (server.addresses().isEmpty()) {
        continue;
      } else if (hosts.contains(server.name()) || zoneOf(server.name(), apexes).isEmpty()) {
        throw new IllegalArgumentException(
            "the addresses of the name server %s come from %s; leave them out here"
                .formatted(
                    server.name(), hosts.contains(server.name()) ? "a group" : "another zone"));
      }
      withAddresses.add(server.name());
    }
    for (Zone.NameServer server : all) {
      if (!withAddresses.contains(server.name()) && !zoneOf(server.name(), apexes).isEmpty()) {
        throw new IllegalArgumentException(
            "the name server %s is in a zone of this server; give its address"
                .formatted(server.name()));
      }
    }
  }

  /** The closest zone that holds the name; empty if none does. */
  static String zoneOf(String name, Set<String> apexes) {
    String zone = name;
    while (!zone.isEmpty() && !apexes.contains(zone)) {
      zone = Names.parentOf(zone);
    }
    return zone;
  }
}
