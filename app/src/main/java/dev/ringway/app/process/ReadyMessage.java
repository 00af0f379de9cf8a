package dev.ringway.app.process;

import dev.ringway.app.config.Configuration;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Pool;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a process prints once it is serving. */
final class ReadyMessage {
  private ReadyMessage() {}

  static String of(Configuration configuration, Map<String, Pool> pools, List<String> more) {
    List<String> lines = new ArrayList<>(List.of(Launch.READY + ". Ctrl-C stops it."));
    configuration.nodes().forEach((name, node) -> lines.add("  " + name + ": " + describe(node)));
    for (Route route : configuration.routes()) {
      lines.add("  " + describe(route, Objects.requireNonNull(pools.get(route.pool().name()))));
    }
    if (configuration.edge() != null) {
      configuration.edgeSettings().ports().forEach(port -> lines.add("  " + describe(port)));
    }
    more.forEach(line -> lines.add("  " + line));
    // Suggest a write only where this process holds the data, never on a team's own servers.
    if (configuration.routes().size() == 1 && !configuration.nodes().isEmpty()) {
      lines.addAll(thingsToTry(configuration.routes().get(0)));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String describe(EdgeSettings.Port port) {
    return "%s on %s://%s"
        .formatted(
            port.forward() == null ? "edge" : "forward proxy",
            port.tls() == null ? "http" : "https",
            port.listen().address());
  }

  private static String describe(NodeSettings node) {
    ListenSettings resp = node.respListen();
    return "%d MiB on %s%s%s"
        .formatted(
            node.store().memoryBytes() >> 20,
            node.listen().address(),
            resp == null ? "" : " and " + resp.address(),
            asksFor(node.listen(), node.credentials()));
  }

  private static String describe(Route route, Pool pool) {
    List<String> entrances = new ArrayList<>();
    for (Protocol protocol : Protocol.values()) {
      ListenSettings listener = route.listeners().get(protocol);
      if (listener != null) {
        entrances.add(
            (protocol == Protocol.RESP ? "Redis" : "memcached")
                + " clients on "
                + listener.address());
      }
    }
    int servers = pool.membership().state().servers().size();
    return "pool %s (%d server%s): %s%s"
        .formatted(
            route.pool().name(),
            servers,
            servers == 1 ? "" : "s",
            String.join(", ", entrances),
            asksFor(route.listeners().values().iterator().next(), route.credentials()));
  }

  private static String asksFor(ListenSettings listener, @Nullable Credentials credentials) {
    List<String> asked = new ArrayList<>();
    if (listener.tls() != null) {
      asked.add(listener.tls().checksClients() ? "TLS and client certificates" : "TLS");
    }
    if (credentials != null) {
      asked.add("a password");
    }
    return asked.isEmpty() ? "" : ", with " + String.join(" and ", asked);
  }

  private static List<String> thingsToTry(Route route) {
    ListenSettings resp = route.listeners().get(Protocol.RESP);
    if (resp == null
        || resp.tls() != null
        || !(resp.address() instanceof Address.Tcp tcp)
        || !tcp.equals(Address.loopback(tcp.port()))) {
      return List.of();
    }
    Credentials credentials = route.credentials();
    String client = "  redis-cli -p " + tcp.port();
    if (credentials != null) {
      client += (credentials.user() == null ? "" : " --user " + credentials.user()) + " --askpass";
    }
    return List.of("Try:", client + " set greeting hello", client + " get greeting");
  }
}
