package dev.ringway.l4;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ringway.balance.Strategy;
import dev.ringway.check.Target;
import java.time.Duration;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The rules for direct routing. They run at ingress, where there is no connection tracking, and see
 * only the client's half of a flow.
 *
 * <ul>
 *   <li>A flow that is not known goes by its hash, on which all balancers agree.
 *   <li>From then on it is remembered, so it stays when its bucket goes to another backend. When a
 *       map of flows is full, further flows go by their hash alone.
 *   <li>Maps name a backend by a mark, and only "macs" turns that into an address. So flows follow
 *       a new MAC address, and are hashed again once their backend has left "macs". One that is
 *       only "finishing" loses its UDP flows alone: a TCP connection cannot move.
 *   <li>Only a connection that is open is remembered for long. A lone SYN, what follows a FIN and
 *       stray packets are soon forgotten, so neither short connections nor a flood fill the map.
 * </ul>
 */
final class DirectRules {
  private static final int MOST_FLOWS = 500_000;
  private static final int MOST_FRAGMENTED = 65_535;

  private final Plan plan;
  private final Service service;
  private final Link link;
  private final String ip;
  private final boolean isIpv4;

  DirectRules(Plan plan, Link link) {
    this.plan = plan;
    this.link = link;
    service = plan.service();
    ip = service.family().keyword;
    isIpv4 = service.family() == Family.IPV4;
  }

  /** Addresses that differ only in their last 32 bits never have the same one. */
  static String markOf(Target backend) {
    CRC32 crc = new CRC32();
    crc.update(backend.address().getAddress());
    return "0x%08x".formatted(crc.getValue());
  }

  void addTo(Script script) {
    addMaps(script);
    addEntrance(script);
    addTcp(script);
    addUdp(script);
    // With the client's source address left in, switches would send its replies to this machine.
    script.chain(
        "send",
        "ether daddr set meta mark map @macs ether saddr set %s meta mark set 0 fwd to \"%s\""
            .formatted(link.ownMac(), link.device()),
        "drop");
  }

  private void addMaps(Script script) {
    script.contents(
        "map",
        Table.MACS,
        "type mark : ether_addr",
        withFlows()
            .map(one -> "%s comment \"%s\" : %s".formatted(markOf(one), one.host(), macOf(one)))
            .toList());
    script.contents(
        "set",
        "finishing",
        "type mark",
        plan.finishing().stream().map(DirectRules::markOf).toList());
    script.slots("meta mark", Slots.buckets(plan.usable()), DirectRules::markOf);
    String flow = "typeof %s : meta mark".formatted(flowKey("tcp"));
    script.flows("connections", flow, Duration.ofHours(1), MOST_FLOWS);
    script.flows("closing", flow, Duration.ofMinutes(1), MOST_FLOWS);
    script.flows("datagrams", flow, Duration.ofMinutes(2), MOST_FLOWS);
    String packet = "typeof %s : meta mark".formatted(fragmentKey());
    script.flows("fragments", packet, Duration.ofSeconds(2), MOST_FRAGMENTED);
  }

  private void addEntrance(Script script) {
    String device = requireNonNullElse(service.device(), link.device());
    String vip = service.vip().host();
    script.chain(
        "from_" + device,
        "type filter hook ingress device \"%s\" priority 100;".formatted(device),
        // A switch floods some frames that are meant for a backend or another balancer.
        "%s daddr %s meta pkttype host goto to_vip".formatted(ip, vip),
        perProtocol(ip + " saddr " + vip + " %s sport %d meta pkttype host counter name replies"));
    script.chain(
        "to_vip",
        perProtocol("%s dport %d counter name requests goto %1$s_packet"),
        "%s meta mark set %s map @fragments goto send"
            .formatted(isIpv4 ? "ip frag-off & 0x1fff != 0" : "frag frag-off != 0", fragmentKey()),
        (isIpv4 ? "icmp type destination-unreachable icmp code 4" : "icmpv6 type packet-too-big")
            + " limit rate 100/second burst 100 packets goto too_big");
    // A router's complaint about a reply comes here. Each backend ignores it unless it is its own.
    script.chain(
        "too_big",
        "ether saddr set " + link.ownMac(),
        withFlows()
            .map(one -> "ether daddr set %s dup to \"%s\"".formatted(macOf(one), link.device()))
            .collect(joining("\n")));
  }

  private void addTcp(Script script) {
    String key = flowKey("tcp");
    String entry = "{ %s : meta mark }".formatted(key);
    String syn = "tcp flags & (syn | ack) == syn ";
    script.chain(
        "tcp_packet",
        syn + (plan.usable().isEmpty() ? "reject with tcp reset" : byHash("tcp") + " goto tcp_new"),
        "meta mark set %s map @connections meta mark @macs goto tcp_open".formatted(key),
        "meta mark set %s map @closing meta mark @macs goto tcp_closing".formatted(key),
        byHash("tcp") + " goto tcp_closing",
        "drop");
    // An update renews an entry but keeps its backend, so a port's earlier flow is deleted first.
    // The short timeout comes second: nft cannot restore an entry that outlives its first one.
    script.chain(
        "tcp_new",
        "delete @closing " + entry,
        "delete @connections " + entry,
        "update @connections " + entry,
        "update @connections { %s timeout 10s : meta mark }".formatted(key),
        "goto send");
    script.chain(
        "tcp_open",
        "tcp flags & (fin | rst) == 0 update @connections " + entry + " goto send",
        "delete @connections " + entry,
        "goto tcp_closing");
    // Data shows that a connection is open after all, as when another balancer has handed it on.
    script.chain(
        "tcp_closing",
        "tcp flags & (psh | fin | rst) == psh update @connections " + entry + " goto send",
        "update @closing " + entry,
        "goto send");
  }

  private void addUdp(Script script) {
    String key = flowKey("udp");
    String entry = "{ %s : meta mark }".formatted(key);
    script.chain(
        "udp_packet",
        "meta mark set %s map @datagrams meta mark @macs meta mark != @finishing goto udp_flow"
            .formatted(key),
        byHash("udp") + " delete @datagrams " + entry + " goto udp_flow",
        plan.usable().isEmpty() ? "reject" : "drop");
    // Only the first fragment has ports.
    script.chain(
        "udp_flow",
        "update @datagrams " + entry,
        "%s update @fragments { %s : meta mark }"
            .formatted(isIpv4 ? "ip frag-off & 0x2000 != 0" : "frag frag-off 0", fragmentKey()),
        "goto send");
  }

  private String byHash(String protocol) {
    boolean isBySource = service.backends().strategy() == Strategy.HASH;
    String fields = ip + " saddr" + (isBySource ? "" : " . " + protocol + " sport");
    return "meta mark set %s map @slots".formatted(Slots.bucketOf(fields));
  }

  private String flowKey(String protocol) {
    return client() + " . " + protocol + " sport";
  }

  /** nft takes no "frag id" in a lookup, so this reads it where the first extension has it. */
  private String fragmentKey() {
    return client() + (isIpv4 ? " . ip id" : " . @nh,352,32");
  }

  /** Of an IPv6 source, the last 96 bits: nft 1.0.6 aborts on a longer key in a map of flows. */
  private String client() {
    return isIpv4 ? "ip saddr" : "@nh,96,96";
  }

  private Stream<Target> withFlows() {
    return Stream.concat(plan.serving().stream(), plan.finishing().stream());
  }

  private String macOf(Target backend) {
    return requireNonNull(link.macs().get(backend.address()));
  }

  /** Fills in each protocol and the port. */
  private String perProtocol(String rule) {
    return service.protocols().names().stream()
        .map(protocol -> rule.formatted(protocol, service.vip().port()))
        .collect(joining("\n"));
  }
}
