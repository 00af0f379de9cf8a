package dev.ringway.app.dns;

import dev.ringway.app.balancer.WeightedTarget;
import dev.ringway.app.config.Balance;
import dev.ringway.app.config.DnsFormat;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Check;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.dns.DnsSettings;
import dev.ringway.dns.Host;
import dev.ringway.dns.Names;
import dev.ringway.dns.RateLimit;
import dev.ringway.dns.Zone;
import dev.ringway.dns.Zone.NameServer;
import dev.ringway.transport.Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** One name and its targets, given on the command line. */
public final class NameFlags {
  private static final String GROUP = "targets";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      converter = DomainName.class,
      description = "The name to answer for, such as www.example.com.")
  @Nullable String name;

  @Option(
      names = "--target",
      paramLabel = "ADDRESS[:CHECK_PORT][=WEIGHT]",
      arity = "1..*",
      converter = WeightedTarget.class,
      description = "An address to answer with. Without a port it is not checked.")
  List<Member<Target>> targets = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "NAME",
      converter = DomainName.class,
      description = "The domain that is delegated to this server (default: the name).")
  @Nullable String zone;

  @Option(
      names = "--ns",
      paramLabel = "NAME[=ADDRESS,...]",
      converter = Server.class,
      description = "One of the zone's name servers (default: ns.ZONE, at the address of --bind).")
  List<NameServer> nameServers = new ArrayList<>();

  @Option(
      names = "--balance",
      paramLabel = "HOW",
      converter = BalanceName.class,
      description = "weighted (default), round_robin, random or source.")
  Strategy strategy = Strategy.WEIGHTED;

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      converter = Ttl.class,
      description = "How long resolvers may keep an answer (default: 30s).")
  Duration ttl = Host.DEFAULT_TTL;

  @Option(
      names = "--check-path",
      paramLabel = "PATH",
      description =
          "A healthy target answers it with 2xx or 3xx (default: it accepts connections).")
  @Nullable String checkPath;

  @Option(
      names = "--rate-limit",
      paramLabel = "N",
      converter = Rate.class,
      description =
          "UDP replies a second to one network, or 0 for any number (default: 1000, and no limit"
              + " for loopback).")
  RateLimit rateLimit = RateLimit.DEFAULT;

  /** Throws {@link IllegalArgumentException} with the cause and the fix. */
  public DnsSettings settings(Address.Tcp address) {
    if (name == null || targets.isEmpty()) {
      throw new IllegalArgumentException(
          "there is nothing to answer; give --name NAME and --target ADDRESS, or --config FILE");
    }
    if (checkPath != null && targets.stream().anyMatch(member -> member.target().port() == 0)) {
      throw new IllegalArgumentException(
          "--check-path needs a port; write each target as ADDRESS:CHECK_PORT");
    }
    GroupSpec group =
        GroupSpec.ofMembers(targets)
            .balancedBy(strategy)
            .checkedBy(Check.prompt(checkPath, Check.PROMPT.interval()))
            .askedFor(name);
    String apex = Objects.requireNonNullElse(zone, name);
    Zone whole =
        new Zone(
            apex,
            nameServers.isEmpty() ? List.of(thisServer(apex, address)) : nameServers,
            Zone.usualContact(apex),
            ttl,
            List.of(new Host(name, ttl, GROUP, Map.of())));
    return new DnsSettings(
        List.of(address),
        List.of(whole),
        Map.of(GROUP, group),
        rateLimit,
        DnsSettings.TcpLimits.DEFAULT);
  }

  private static NameServer thisServer(String apex, Address.Tcp address) {
    try {
      String host = address.host().equalsIgnoreCase("localhost") ? "127.0.0.1" : address.host();
      return new NameServer("ns." + apex, List.of(DnsFormat.address(host)));
    } catch (IllegalArgumentException wildcard) {
      throw new IllegalArgumentException(
          "on %s the server cannot know where resolvers reach it; add --ns ns.%s=ADDRESS"
              .formatted(address.host(), apex),
          wildcard);
    }
  }

  static final class DomainName extends FlagParser<String> {
    DomainName() {
      super(Names::parse);
    }
  }

  static final class Server extends FlagParser<NameServer> {
    Server() {
      super(Server::parse);
    }

    private static NameServer parse(String text) {
      List<String> parts = List.of(text.split("[=,]", -1));
      return new NameServer(parts.get(0), parts.stream().skip(1).map(DnsFormat::address).toList());
    }
  }

  static final class BalanceName extends FlagParser<Strategy> {
    private static final Set<Strategy> WITHOUT_REQUESTS =
        Set.of(Strategy.WEIGHTED, Strategy.ROUND_ROBIN, Strategy.RANDOM, Strategy.HASH);

    BalanceName() {
      super(BalanceName::parse);
    }

    private static Strategy parse(String text) {
      Strategy strategy = Balance.parse(text).strategy();
      if (!WITHOUT_REQUESTS.contains(strategy)) {
        throw new IllegalArgumentException(
            "only the edge has '%s'; use weighted, round_robin, random or source".formatted(text));
      }
      return strategy;
    }
  }

  static final class Ttl extends FlagParser<Duration> {
    Ttl() {
      super(DnsFormat::ttl);
    }
  }

  static final class Rate extends FlagParser<RateLimit> {
    Rate() {
      super(text -> RateLimit.of(Parse.number(text, 0, RateLimit.MAX_PER_SECOND)));
    }
  }
}
