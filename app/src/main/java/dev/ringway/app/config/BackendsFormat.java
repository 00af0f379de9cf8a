package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.Value;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.check.Check;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.edge.proxy.Timeouts;
import dev.ringway.transport.ClientTls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one group of backends in a ringway.yaml.
 *
 * @param file paths are relative to its folder
 */
public record BackendsFormat(Path file) {
  private static final List<String> KEYS =
      List.of(
          "servers",
          "balance",
          "sticky_cookie",
          "check",
          "failures",
          "ejection",
          "slow_start",
          "connect_timeout",
          "response_timeout",
          "stream_timeout",
          "max_requests",
          "host",
          "server_tls");
  private static final List<String> CHECK_KEYS =
      List.of("path", "port", "interval", "timeout", "fall", "rise");
  private static final List<String> SERVER_KEYS = List.of("url", "address", "weight", "name");

  /** Reads a group for the edge. */
  GroupSettings read(Value entry, Balance byDefault) {
    Section group = entry.section(KEYS);
    List<Member<ServerUrl>> members = members(group, BackendsFormat::url);
    Balance balance = group.find("balance", Balance::parse).orElse(byDefault);
    ClientTls tls = tls(group, members.stream().anyMatch(member -> member.target().secure()));
    return entry
        .origin()
        .check(
            () ->
                new GroupSettings(
                    members,
                    balance.strategy(),
                    balance.key(),
                    group.find("sticky_cookie", BackendsFormat::cookie).orElse(null),
                    health(group),
                    check(group, interval -> new Check(null, interval, Check.DEFAULT.timeout())),
                    timeouts(group),
                    tls,
                    group.find("host", GroupSettings::checkedHost).orElse(null),
                    group.number("max_requests", 1, GroupSettings.DEFAULT_MAX_REQUESTS)));
  }

  /**
   * Reads a group for a balancer below HTTP, which passes over the keys that only the edge uses.
   *
   * @param top the whole file
   * @param name the line that names the group
   * @param defaultPort of a server that is given without one
   */
  public GroupSpec watched(Section top, Value name, int defaultPort) {
    Value entry = name.as(wanted -> groupCalled(wanted, top));
    Section group = entry.section(KEYS);
    List<Member<Target>> members = members(group, text -> Target.parse(text).orPort(defaultPort));
    ClientTls tls = tls(group, members.stream().anyMatch(member -> member.target().secure()));
    return entry
        .origin()
        .check(
            () ->
                new GroupSpec(
                    members,
                    group.find("balance", Balance::parse).orElse(Balance.DEFAULT).strategy(),
                    check(group, interval -> Check.prompt(null, interval)),
                    health(group),
                    tls,
                    group
                        .find("host", GroupSettings::checkedHost)
                        .filter(host -> !host.equals(GroupSettings.OWN_HOST))
                        .orElse(null)));
  }

  private static Value groupCalled(String name, Section top) {
    List<Value> groups = top.require("backends").named();
    List<String> names = groups.stream().map(Value::key).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "there is no group '%s' in backends; %s".formatted(name, Spelling.suggest(name, names)));
    }
    return groups.get(names.indexOf(name));
  }

  private static <T> List<Member<T>> members(Section group, Function<String, T> parser) {
    return group.require("servers").items().stream().map(item -> member(item, parser)).toList();
  }

  private static <T> Member<T> member(Value item, Function<String, T> parser) {
    if (!item.isMapping()) {
      T server = item.as(parser);
      return new Member<>(server.toString(), 1, server);
    }
    Section entry = item.section(SERVER_KEYS);
    if (entry.find("url").isPresent() == entry.find("address").isPresent()) {
      throw item.problem("a server has either a url or an address; give one of the two");
    }
    T server = entry.find("url").orElseGet(() -> entry.require("address")).as(parser);
    String name = entry.get("name", text -> text, server.toString());
    return item.origin().check(() -> new Member<>(name, entry.number("weight", 1, 1), server));
  }

  /** An IPv6 address without a port needs no brackets. */
  private static ServerUrl url(String text) {
    return ServerUrl.parse(
        text.matches("(\\p{XDigit}*:){2}[\\p{XDigit}:.]*") ? "[" + text + "]" : text);
  }

  private @Nullable ClientTls tls(Section group, boolean isAnySecure) {
    Optional<Value> tls = group.find("server_tls");
    if (tls.isPresent() && !isAnySecure) {
      throw tls.get()
          .problem("no server's URL starts with https://; correct them, or remove server_tls");
    }
    return tls.map(new AccessKeys(group, file)::clientTls).orElse(null);
  }

  /** Read as a name, "false" would turn the cookie on. */
  private static String cookie(String name) {
    if (List.of("true", "false", "yes", "no", "on", "off").contains(Spelling.normalize(name))) {
      throw new IllegalArgumentException("give the cookie's name, or remove the line for none");
    }
    return name;
  }

  private static HealthRules health(Section group) {
    Optional<Section> check = checkKeys(group);
    HealthRules usual = HealthRules.DEFAULT;
    return new HealthRules(
        check.map(rules -> rules.number("fall", 1, usual.fall())).orElse(usual.fall()),
        check.map(rules -> rules.number("rise", 1, usual.rise())).orElse(usual.rise()),
        group.number("failures", 0, usual.failures()),
        time(group, "ejection", usual.ejection()),
        group.find("slow_start", Parse::durationOrZero).orElse(usual.slowStart()));
  }

  private static Optional<Section> checkKeys(Section group) {
    return group.find("check").filter(Value::isMapping).map(value -> value.section(CHECK_KEYS));
  }

  /** A {@code fall} that the user has set counts whole intervals, for every balancer alike. */
  private static Check check(Section group, Function<Duration, Check> usualFor) {
    Section check = checkKeys(group).orElse(null);
    if (check == null) {
      return group.get("check", Parse::bool, "true")
          ? usualFor.apply(Check.DEFAULT.interval())
          : Check.NONE;
    }
    Check usual = usualFor.apply(time(check, "interval", Check.DEFAULT.interval()));
    return new Check(
        check.find("path", path -> path).orElse(null),
        usual.interval(),
        time(check, "timeout", usual.timeout()),
        check.find("port", Parse::port).orElse(0),
        check.find("fall").isPresent() ? Check.Mode.STEADY : usual.mode());
  }

  private static Timeouts timeouts(Section group) {
    return new Timeouts(
        time(group, "connect_timeout", Timeouts.DEFAULT.connect()),
        time(group, "response_timeout", Timeouts.DEFAULT.response()),
        time(group, "stream_timeout", Timeouts.DEFAULT.stream()));
  }

  static Duration time(Section owner, String key, Duration byDefault) {
    return owner.find(key, Parse::boundedDuration).orElse(byDefault);
  }
}
