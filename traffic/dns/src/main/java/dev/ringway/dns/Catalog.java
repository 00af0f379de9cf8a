package dev.ringway.dns;

import static java.util.stream.Collectors.groupingBy;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;

/** Every name of every zone, in a hash table that is searched with a query's own bytes. */
final class Catalog {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final @Nullable Node[] slots;
  private final int longestName;

  Catalog(List<Zone> zones, Map<String, GroupAddresses> groups) {
    Map<String, ZoneRecords> byApex = new HashMap<>();
    zones.forEach(zone -> byApex.put(zone.name(), new ZoneRecords(zone)));
    Map<Name, List<Record>> glue = ZoneRecords.glueOf(zones);
    Map<String, Node> nodes = new HashMap<>();
    for (Zone zone : zones) {
      Node apex = add(zone.name(), nodes, byApex);
      apex.fixed.addAll(apex.zone.atApex(glue));
      for (Host host : zone.hosts()) {
        add(host.name(), nodes, byApex).host = new BalancedHost(host, groups);
      }
    }
    glue.forEach(
        (name, records) -> {
          Node server = add(name.toString(/* omitFinalDot= */ true), nodes, byApex);
          for (List<Record> set : records.stream().collect(groupingBy(Record::getType)).values()) {
            server.fixed.add(new FixedAnswer(set, List.of()));
          }
        });
    longestName = nodes.values().stream().mapToInt(node -> node.name.length).max().orElse(0);
    slots = new Node[4 * Integer.highestOneBit(nodes.size() + 1)];
    for (Node node : nodes.values()) {
      slots[slotOf(node.name, 0, node.name.length)] = node;
    }
  }

  /** Adds the name, and those above it for as long as they are in some zone. */
  private static Node add(String name, Map<String, Node> nodes, Map<String, ZoneRecords> byApex) {
    for (String above = name; !nodes.containsKey(above); above = Names.parentOf(above)) {
      ZoneRecords zone = byApex.get(DnsSettings.zoneOf(above, byApex.keySet()));
      if (zone == null) {
        break;
      }
      nodes.put(above, new Node(above, zone));
    }
    return Objects.requireNonNull(nodes.get(name));
  }

  /** The node of the name, or else of the closest name above it; null outside the zones. */
  @Nullable Node closestTo(byte[] name, int length) {
    for (int from = 0; name[from] != 0; from += 1 + name[from]) {
      Node node = length - from > longestName ? null : slots[slotOf(name, from, length)];
      if (node != null) {
        return node;
      }
    }
    return null;
  }

  /** The slot that has the name, or else the empty one where it would be. */
  private int slotOf(byte[] name, int from, int to) {
    int mask = slots.length - 1;
    int slot = (int) HASHER.hashBytesToLong(name, from, to - from) & mask;
    while (true) {
      Node node = slots[slot];
      if (node == null || Arrays.equals(node.name, 0, node.name.length, name, from, to)) {
        return slot;
      }
      slot = (slot + 1) & mask;
    }
  }
}
