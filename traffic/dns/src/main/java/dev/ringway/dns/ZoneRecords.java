package dev.ringway.dns;

import static java.util.stream.Collectors.groupingBy;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.NSRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.Section;

/** The records that describe a zone and its servers. */
final class ZoneRecords {
  private static final long SERVER_TTL = Duration.ofHours(1).toSeconds();

  // Only a secondary server reads these, and there is none: transfers are refused.
  private static final long SERIAL = 1;
  private static final long REFRESH = Duration.ofHours(2).toSeconds();
  private static final long RETRY = Duration.ofHours(1).toSeconds();
  private static final long EXPIRE = Duration.ofDays(14).toSeconds();

  private final Zone zone;
  private final SOARecord soa;
  private final int apexNameBytes;
  private final byte[] soaWithoutOwner;

  ZoneRecords(Zone zone) {
    this.zone = zone;
    Name apex = Names.absolute(zone.name());
    Name primary = Names.absolute(zone.nameServers().get(0).name());
    Name mailbox = Zone.mailboxOf(zone.contact());
    long ttl = zone.ttl().toSeconds();
    soa =
        new SOARecord(apex, DClass.IN, ttl, primary, mailbox, SERIAL, REFRESH, RETRY, EXPIRE, ttl);
    apexNameBytes = apex.length();
    byte[] whole = soa.toWire(Section.AUTHORITY);
    soaWithoutOwner = Arrays.copyOfRange(whole, apexNameBytes, whole.length);
  }

  /** The A and AAAA records of those name servers that have any, by name. */
  static Map<Name, List<Record>> glueOf(List<Zone> zones) {
    return zones.stream()
        .flatMap(zone -> zone.nameServers().stream())
        .flatMap(server -> server.addresses().stream().map(ip -> addressOf(server.name(), ip)))
        .distinct()
        .collect(groupingBy(Record::getName));
  }

  private static Record addressOf(String name, InetAddress address) {
    return address instanceof Inet4Address
        ? new ARecord(Names.absolute(name), DClass.IN, SERVER_TTL, address)
        : new AAAARecord(Names.absolute(name), DClass.IN, SERVER_TTL, address);
  }

  List<FixedAnswer> atApex(Map<Name, List<Record>> glue) {
    List<Name> servers =
        zone.nameServers().stream()
            .map(server -> Names.absolute(server.name()))
            .distinct()
            .toList();
    return List.of(
        new FixedAnswer(List.of(soa), List.of()),
        new FixedAnswer(
            servers.stream()
                .map(server -> new NSRecord(soa.getName(), DClass.IN, SERVER_TTL, server))
                .toList(),
            servers.stream()
                .flatMap(server -> glue.getOrDefault(server, List.of()).stream())
                .toList()));
  }

  void answerNegatively(Reply reply) {
    reply.addAuthority(apexNameBytes, soaWithoutOwner);
  }
}
