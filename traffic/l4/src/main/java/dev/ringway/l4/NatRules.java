package dev.ringway.l4;

import static java.util.stream.Collectors.joining;

import dev.ringway.balance.Strategy;
import dev.ringway.check.Target;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rules for NAT. They choose a backend for the first packet of a flow; the kernel's connection
 * tracking remembers it, so no later update touches a flow that exists.
 */
final class NatRules {
  private final Plan plan;
  private final Service service;
  private final String ip;

  NatRules(Plan plan) {
    this.plan = plan;
    service = plan.service();
    ip = service.family().keyword;
  }

  void addTo(Script script) {
    Strategy strategy = service.backends().strategy();
    List<Target> slots =
        strategy == Strategy.HASH ? Slots.buckets(plan.usable()) : Slots.turns(plan.usable());
    script.slots(ip + " daddr . tcp dport", slots, Script::endpoint);

    String arrival = service.device() == null ? "" : "iifname \"%s\" ".formatted(service.device());
    script.chain(
        "prerouting",
        "type nat hook prerouting priority -100;",
        perProtocol(protocol -> arrival + toVip(protocol) + " goto choose"));
    script.chain(
        "output",
        "type nat hook output priority -100;",
        perProtocol(protocol -> toVip(protocol) + " goto choose"));
    script.chain(
        "choose",
        slots.isEmpty()
            ? "meta l4proto tcp reject with tcp reset\nreject"
            : perProtocol(
                protocol ->
                    "meta l4proto %s dnat %s to %s map @slots"
                        .formatted(protocol, ip, slotNumber(strategy, slots.size()))));
    script.chain(
        "postrouting",
        "type nat hook postrouting priority 100;",
        // Random ports, so that two CPUs do not pick the same one and lose a first packet.
        perProtocol(protocol -> ownFlow(protocol) + " masquerade fully-random"));
    script.chain(
        "forward",
        "type filter hook forward priority 100;",
        perProtocol(protocol -> count(protocol, "original", Table.REQUESTS)),
        perProtocol(protocol -> count(protocol, "reply", Table.REPLIES)));
  }

  private String slotNumber(Strategy strategy, int slots) {
    return switch (strategy) {
      case HASH -> Slots.bucketOf(ip + " saddr");
      case RANDOM -> "numgen random mod " + slots;
      default -> "numgen inc mod " + slots;
    };
  }

  private String toVip(String protocol) {
    return "%s daddr %s %s dport %d"
        .formatted(ip, service.vip().host(), protocol, service.vip().port());
  }

  /** Other traffic through this machine, even to the same backends, keeps its source. */
  private String ownFlow(String protocol) {
    return "meta l4proto %s ct status dnat ct original %s daddr %s ct original proto-dst %d"
        .formatted(protocol, ip, service.vip().host(), service.vip().port());
  }

  private String count(String protocol, String direction, String counter) {
    return "ct direction %s %s counter name %s".formatted(direction, ownFlow(protocol), counter);
  }

  /** With both protocols in one rule, nft would list the port in a form that it cannot read. */
  private String perProtocol(UnaryOperator<String> rule) {
    return service.protocols().names().stream().map(rule).collect(joining("\n"));
  }
}
