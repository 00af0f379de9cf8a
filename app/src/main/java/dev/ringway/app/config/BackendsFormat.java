package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.Value;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.GroupSettings.Check;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.edge.proxy.Timeouts;
import dev.ringway.transport.ClientTls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Reads one group of backends in a ringway.yaml.
 *
 * @param file paths are relative to its folder
 */
record BackendsFormat(Path file) {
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
      List.of("path", "interval", "timeout", "fall", "rise");
  private static final List<String> SERVER_KEYS = List.of("url", "weight", "name");
  private static final Duration LONGEST = Duration.ofDays(7);

  GroupSettings read(Value entry, Balance byDefault) {
    Section group = entry.section(KEYS);
    List<Member<ServerUrl>> members =
        group.require("servers").items().stream().map(BackendsFormat::member).toList();
    Balance balance = group.find("balance", Balance::parse).orElse(byDefault);
    Optional<Section> check = group.find("check").map(value -> value.section(CHECK_KEYS));
    ClientTls tls =
        group.find("server_tls").map(new AccessKeys(group, file)::clientTls).orElse(null);
    if (tls != null && members.stream().noneMatch(member -> member.target().secure())) {
      throw group
          .require("server_tls")
          .problem("no server's URL starts with https://; correct them, or remove server_tls");
    }
    return entry
        .origin()
        .check(
            () ->
                new GroupSettings(
                    members,
                    balance.strategy(),
                    balance.key(),
                    group.find("sticky_cookie", BackendsFormat::cookie).orElse(null),
                    health(group, check),
                    check.map(BackendsFormat::check).orElse(Check.DEFAULT),
                    timeouts(group),
                    tls,
                    group.find("host", name -> name).orElse(null),
                    group.number("max_requests", 1, GroupSettings.DEFAULT_MAX_REQUESTS)));
  }

  private static Member<ServerUrl> member(Value item) {
    if (!item.isMapping()) {
      ServerUrl server = item.as(ServerUrl::parse);
      return new Member<>(server.toString(), 1, server);
    }
    Section entry = item.section(SERVER_KEYS);
    ServerUrl server = entry.require("url").as(ServerUrl::parse);
    String name = entry.get("name", text -> text, server.toString());
    return item.origin().check(() -> new Member<>(name, entry.number("weight", 1, 1), server));
  }

  /** Read as a name, "false" would turn the cookie on. */
  private static String cookie(String name) {
    if (List.of("true", "false", "yes", "no", "on", "off").contains(Spelling.normalize(name))) {
      throw new IllegalArgumentException("give the cookie's name, or remove the line for none");
    }
    return name;
  }

  private static HealthRules health(Section group, Optional<Section> check) {
    HealthRules usual = HealthRules.DEFAULT;
    return new HealthRules(
        check.map(rules -> rules.number("fall", 1, usual.fall())).orElse(usual.fall()),
        check.map(rules -> rules.number("rise", 1, usual.rise())).orElse(usual.rise()),
        group.number("failures", 0, usual.failures()),
        time(group, "ejection", usual.ejection()),
        group.find("slow_start", Parse::durationOrZero).orElse(usual.slowStart()));
  }

  private static Check check(Section check) {
    return new Check(
        check.find("path", path -> path).orElse(null),
        time(check, "interval", Check.DEFAULT.interval()),
        time(check, "timeout", Check.DEFAULT.timeout()));
  }

  private static Timeouts timeouts(Section group) {
    return new Timeouts(
        time(group, "connect_timeout", Timeouts.DEFAULT.connect()),
        time(group, "response_timeout", Timeouts.DEFAULT.response()),
        time(group, "stream_timeout", Timeouts.DEFAULT.stream()));
  }

  static Duration time(Section owner, String key, Duration byDefault) {
    return owner.find(key, BackendsFormat::boundedTime).orElse(byDefault);
  }

  private static Duration boundedTime(String text) {
    Duration time = Parse.duration(text);
    if (time.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("'%s' is too long; use at most 168h".formatted(text));
    }
    return time;
  }
}
