package dev.ringway.dns;

import dev.ringway.balance.Member;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.GroupState;
import dev.ringway.check.Target;
import dev.ringway.dns.DnsSettings.TcpLimits;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.xbill.DNS.DClass;
import org.xbill.DNS.EDNSOption;
import org.xbill.DNS.Message;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;

/** A zone with every kind of name. Its targets have no ports, so nothing dials them. */
final class Fixtures {
  static final EventLoops LOOPS = EventLoops.start("test", 2);
  static final String ZONE = "shop.test";
  static final String WWW = "www.shop.test";
  static final Duration TTL = Duration.ofSeconds(30);

  static final Map<String, GroupSpec> GROUPS =
      Map.of(
          "web", group("192.0.2.1", "192.0.2.2", "2001:db8::1"),
          "near", group("192.0.2.9"),
          "forty", many(40),
          "hundred", many(100));

  static final List<Zone> ZONES =
      List.of(
          zone(
              host(WWW, "web"),
              host("a.b.shop.test", "near"),
              host("forty.shop.test", "forty"),
              host("hundred.shop.test", "hundred"),
              new Host(
                  "geo.shop.test",
                  Duration.ofSeconds(5),
                  "web",
                  Map.of(
                      Network.parse("10.1.0.0/16"), "near",
                      Network.parse("2001:db8:e::/48"), "near"))),
          new Zone(
              "inner.deep.shop.test",
              List.of(new Zone.NameServer("ns.shop.test", List.of())),
              "first.last@example.test",
              Duration.ofSeconds(7),
              List.of()));

  private Fixtures() {}

  static InetAddress ip(String text) {
    return Target.parse(text).address();
  }

  /** Each is an address, perhaps with {@code =WEIGHT}. */
  static GroupSpec group(String... members) {
    return GroupSpec.ofMembers(
        Stream.of(members)
            .map(text -> (text + "=1").split("=", -1))
            .map(
                parts -> new Member<>(parts[0], Integer.parseInt(parts[1]), Target.parse(parts[0])))
            .toList());
  }

  static GroupSpec many(int count) {
    return group(
        IntStream.range(0, count)
            .mapToObj(i -> "10.0.%d.%d".formatted(i / 256, i % 256))
            .toArray(String[]::new));
  }

  static Host host(String name, String group) {
    return new Host(name, TTL, group, Map.of());
  }

  static Zone zone(Host... hosts) {
    List<Zone.NameServer> servers =
        List.of(
            new Zone.NameServer("ns.shop.test", List.of(ip("192.0.2.53"), ip("2001:db8::53"))),
            new Zone.NameServer("ns.other.test", List.of()));
    return new Zone(ZONE, servers, Zone.usualContact(ZONE), TTL, List.of(hosts));
  }

  static DnsSettings settings(Address.Tcp address, RateLimit rate, TcpLimits tcp) {
    return new DnsSettings(List.of(address), ZONES, GROUPS, rate, tcp);
  }

  /** A service without sockets or checks, in which the named members are down or drain. */
  static Service service(
      List<Zone> zones, Map<String, GroupSpec> groups, Set<String> down, Set<String> draining) {
    Map<String, GroupAddresses> addresses = new HashMap<>();
    groups.forEach(
        (name, spec) -> {
          List<GroupState.Entry> entries =
              spec.members().stream()
                  .map(
                      one ->
                          new GroupState.Entry(
                              one,
                              !down.contains(one.name()),
                              !down.contains(one.name()),
                              draining.contains(one.name()),
                              null))
                  .toList();
          addresses.put(name, new GroupAddresses(spec.strategy()));
          addresses.get(name).update(new GroupState(entries));
        });
    Service service = new Service();
    service.catalog = new Catalog(zones, addresses);
    return service;
  }

  static Service service() {
    return service(ZONES, GROUPS, Set.of(), Set.of());
  }

  /** It has EDNS if it has options. */
  static byte[] query(int id, String name, int type, EDNSOption... options) {
    Message query = new Message(id);
    query.addRecord(Record.newRecord(Names.absolute(name), type, DClass.IN), Section.QUESTION);
    if (options.length > 0) {
      query.addRecord(new OPTRecord(1232, 0, 0, 0, options), Section.ADDITIONAL);
    }
    return query.toWire();
  }

  static Message parse(byte[] bytes, int length) {
    try {
      return new Message(Arrays.copyOf(bytes, length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> answers(Message reply) {
    return reply.getSection(Section.ANSWER).stream().map(Record::rdataToString).toList();
  }
}
