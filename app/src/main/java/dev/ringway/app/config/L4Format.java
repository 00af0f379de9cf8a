package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.app.input.YamlFile;
import dev.ringway.app.l4.RunningL4;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupSpec;
import dev.ringway.check.Target;
import dev.ringway.l4.L4Balancer;
import dev.ringway.l4.Mode;
import dev.ringway.l4.Protocols;
import dev.ringway.l4.Service;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the section {@code l4} of a ringway.yaml: one service, or a list of them. */
public record L4Format(Path file) {
  private static final List<String> KEYS =
      List.of("mode", "vip", "backends", "protocol", "interface", "balance");

  public static Strategy strategy(String text) {
    return Service.checkedStrategy(Balance.parse(text).strategy());
  }

  /** Reads only this section, which the file must have, and the groups that it names. */
  public List<Service> read() {
    return read(YamlFile.read(file).section(RingwayFormat.TOP_KEYS));
  }

  void addTo(Configuration configuration, Section top) {
    List<Service> services = read(top);
    configuration.addBalancer("l4", loops -> new RunningL4(services, this::read, loops));
  }

  private List<Service> read(Section top) {
    List<Service> services = new ArrayList<>();
    for (Value entry : top.require("l4").oneOrMore()) {
      Service service = service(entry, top);
      if (services.stream().anyMatch(other -> other.vip().equals(service.vip()))) {
        throw entry.problem(
            "%s is listed twice; keep one, or change its port".formatted(service.vip()));
      } else if (services.size() == L4Balancer.MAX_SERVICES) {
        throw entry.problem(
            "there are more than %d services; run the rest in another process"
                .formatted(L4Balancer.MAX_SERVICES));
      }
      services.add(service);
    }
    return services;
  }

  private Service service(Value entry, Section top) {
    Section keys = entry.section(KEYS);
    Target vip = keys.require("vip").as(Service::parseVip);
    GroupSpec group = new BackendsFormat(file).watched(top, keys.require("backends"), vip.port());
    return entry
        .origin()
        .check(
            () ->
                new Service(
                    keys.require("mode").as(text -> Parse.choice(text, Mode.class)),
                    vip,
                    keys.get("protocol", text -> Parse.choice(text, Protocols.class), "both"),
                    keys.find("interface", Service::checkedDevice).orElse(null),
                    keys.find("balance", L4Format::strategy).map(group::balancedBy).orElse(group)));
  }
}
