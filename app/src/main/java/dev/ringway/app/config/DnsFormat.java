package dev.ringway.app.config;

import dev.ringway.app.dns.RunningDns;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.app.input.YamlFile;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.dns.DnsServer;
import dev.ringway.dns.DnsSettings;
import dev.ringway.dns.DnsSettings.TcpLimits;
import dev.ringway.dns.Host;
import dev.ringway.dns.Names;
import dev.ringway.dns.RateLimit;
import dev.ringway.dns.Zone;
import dev.ringway.dns.Zone.NameServer;
import dev.ringway.transport.Network;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the section {@code dns} of a ringway.yaml, and the groups that it names. */
public record DnsFormat(Path file) {
  private static final List<String> KEYS =
      List.of("listen", "zones", "ttl", "rate_limit", "max_connections", "idle_timeout");
  private static final List<String> ZONE_KEYS = List.of("name_servers", "names", "contact");
  private static final List<String> SERVER_KEYS = List.of("name", "addresses");
  private static final List<String> HOST_KEYS = List.of("backends", "subnets", "ttl");
  private static final List<String> RATE_KEYS = List.of("per_second", "slip", "exempt");

  /** As at the edge. */
  private static final int DEFAULT_CHECK_PORT = 80;

  /** Zone files give a TTL as a bare number of seconds, so that is taken too. */
  public static Duration ttl(String text) {
    return Host.checkTtl(Parse.durationOrZero(text.matches("\\d+") ? text + "s" : text));
  }

  public static InetAddress address(String text) {
    Target target = Target.parse(text);
    if (target.port() != 0) {
      throw new IllegalArgumentException("'%s' has a port; give only the address".formatted(text));
    }
    return target.address();
  }

  /** Adds only this section, which the file must have. */
  public void addTo(Configuration configuration) {
    addTo(configuration, top());
  }

  void addTo(Configuration configuration, Section top) {
    DnsSettings settings = read(top);
    for (Value listen : top.require("dns").section(KEYS).require("listen").oneOrMore()) {
      configuration.claim(listen.as(Addresses::portOrTcp), listen.origin());
    }
    configuration.addBalancer(
        "dns", loops -> new RunningDns(DnsServer.start(settings, loops), () -> read(top())));
  }

  private Section top() {
    return YamlFile.read(file).section(RingwayFormat.TOP_KEYS);
  }

  private DnsSettings read(Section top) {
    Section dns = top.require("dns").section(KEYS);
    Duration ttl = dns.find("ttl", DnsFormat::ttl).orElse(Host.DEFAULT_TTL);
    Map<String, GroupSpec> groups = new LinkedHashMap<>();
    Function<Value, String> useGroup =
        value -> {
          String name = value.as(text -> text);
          groups.computeIfAbsent(
              name, first -> new BackendsFormat(file).watched(top, value, DEFAULT_CHECK_PORT));
          return name;
        };
    Value zones = dns.require("zones");
    List<Zone> all = zones.named().stream().map(zone -> zone(zone, ttl, useGroup)).toList();
    TcpLimits tcp =
        new TcpLimits(
            dns.number("max_connections", 1, TcpLimits.DEFAULT.maxConnections()),
            BackendsFormat.time(dns, "idle_timeout", TcpLimits.DEFAULT.idleTimeout()));
    return zones
        .origin()
        .check(
            () ->
                new DnsSettings(
                    each(dns.require("listen"), Addresses::portOrTcp),
                    all,
                    groups,
                    dns.find("rate_limit").map(DnsFormat::rateLimit).orElse(RateLimit.DEFAULT),
                    tcp));
  }

  private static Zone zone(Value entry, Duration ttl, Function<Value, String> useGroup) {
    String name = entry.origin().check(() -> Names.parse(entry.key()));
    Section zone = entry.section(ZONE_KEYS);
    List<NameServer> servers =
        zone.require("name_servers").oneOrMore().stream().map(DnsFormat::nameServer).toList();
    List<Host> hosts =
        zone.require("names").named().stream().map(host -> host(host, ttl, useGroup)).toList();
    String contact = zone.get("contact", text -> text, Zone.usualContact(name));
    return entry.origin().check(() -> new Zone(name, servers, contact, ttl, hosts));
  }

  private static NameServer nameServer(Value item) {
    if (!item.isMapping()) {
      return item.as(name -> new NameServer(name, List.of()));
    }
    Section server = item.section(SERVER_KEYS);
    List<InetAddress> addresses = each(server.require("addresses"), DnsFormat::address);
    return server.require("name").as(name -> new NameServer(name, addresses));
  }

  private static Host host(Value entry, Duration usualTtl, Function<Value, String> useGroup) {
    Optional<Section> host =
        Optional.of(entry).filter(Value::isMapping).map(value -> value.section(HOST_KEYS));
    String group = useGroup.apply(host.map(keys -> keys.require("backends")).orElse(entry));
    Duration ttl = host.flatMap(keys -> keys.find("ttl", DnsFormat::ttl)).orElse(usualTtl);
    Map<Network, String> subnets = new LinkedHashMap<>();
    for (Value subnet :
        host.flatMap(keys -> keys.find("subnets")).map(Value::named).orElse(List.of())) {
      subnets.put(subnet.origin().check(() -> Network.parse(subnet.key())), useGroup.apply(subnet));
    }
    return entry.origin().check(() -> new Host(entry.key(), ttl, group, subnets));
  }

  private static RateLimit rateLimit(Value entry) {
    Function<String, Integer> rate = text -> Parse.number(text, 0, RateLimit.MAX_PER_SECOND);
    if (!entry.isMapping()) {
      return RateLimit.of(entry.as(rate));
    }
    Section keys = entry.section(RATE_KEYS);
    RateLimit usual = keys.find("per_second", rate).map(RateLimit::of).orElse(RateLimit.DEFAULT);
    List<Network> exempt =
        keys.find("exempt").map(list -> each(list, Network::parse)).orElse(usual.exempt());
    return entry
        .origin()
        .check(
            () -> new RateLimit(usual.perSecond(), keys.number("slip", 0, usual.slip()), exempt));
  }

  private static <T> List<T> each(Value value, Function<String, T> parser) {
    return value.oneOrMore().stream().map(item -> item.as(parser)).toList();
  }
}
