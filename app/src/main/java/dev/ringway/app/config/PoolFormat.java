package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.app.input.Value;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an entry of {@code pools} in a ringway.yaml.
 *
 * @param refusedNodes a pool that names one of these has no mistake of its own in that
 */
record PoolFormat(
    Configuration configuration, Path path, Scope scope, Map<String, UserException> refusedNodes) {
  private static final List<String> KEYS =
      Stream.of(
              List.of(
                  "backend",
                  "memcache_listen",
                  "resp_listen",
                  "servers",
                  "distribution",
                  "hash",
                  "hash_tag",
                  "points_per_server",
                  "data",
                  "failover",
                  "timeout",
                  "database",
                  "preconnect"),
              ListenerKeys.KEYS,
              AccessKeys.FOR_CLIENTS,
              AccessKeys.FOR_SERVERS,
              AccessKeys.FOR_HANDOVER)
          .flatMap(List::stream)
          .toList();
  private static final List<String> SERVER_KEYS = List.of("address", "weight", "name");

  Route read(Value entry) {
    Section pool = entry.section(KEYS);
    Backend backend = pool.get("backend", text -> Parse.choice(text, Backend.class), "ringway");
    AccessKeys keys = new AccessKeys(pool, path);
    Gate gate = Gate.OPEN;
    PoolAccess access = PoolAccess.OPEN;
    if (scope != Scope.RINGS) {
      gate = keys.forClients();
      access = keys.forServers(backend, gate);
      keys.forHandover(gate, access)
          .ifPresent(own -> configuration.setHandoverIdentity(entry.key(), own));
    }
    Map<Protocol, ListenSettings> listeners = listeners(pool, backend, gate);
    if (listeners.isEmpty()) {
      throw entry.problem(
          "pool '%s' listens nowhere; add memcache_listen or resp_listen".formatted(entry.key()));
    }
    Placement placement = placement(pool);
    PoolSettings settings =
        new PoolSettings(
            entry.key(),
            backend,
            placement,
            Pools.servers(pool, placement, listeners.values(), this::server),
            Pools.data(pool, backend),
            pool.find("timeout", PoolFormat::timeout).orElse(PoolSettings.DEFAULT_TIMEOUT),
            database(pool, backend),
            pool.isOn("preconnect"),
            ListenerKeys.keepAlive(pool),
            pool.get("failover", Parse::bool, "true"),
            access);
    Pools.noteFailover(configuration, settings, pool, "failover");
    return new Route(settings, listeners, gate.credentials());
  }

  private Map<Protocol, ListenSettings> listeners(Section pool, Backend backend, Gate gate) {
    Map<Protocol, ListenSettings> listeners = new EnumMap<>(Protocol.class);
    for (Protocol protocol : Protocol.values()) {
      Value listen =
          pool.find(protocol == Protocol.RESP ? "resp_listen" : "memcache_listen").orElse(null);
      if (listen == null) {
        continue;
      }
      if (!backend.speaks(protocol)) {
        throw listen.problem(
            ("this pool's servers do not speak the protocol of %s, and the router does not translate;"
                    + " remove the line, or correct the pool's backend")
                .formatted(listen.key()));
      }
      listeners.put(protocol, ListenerKeys.read(configuration, listen, pool, gate));
    }
    return listeners;
  }

  private static Placement placement(Section pool) {
    Placement plain =
        pool.find("distribution", text -> Placement.of(Parse.choice(text, Distribution.class)))
            .orElse(Placement.DEFAULT);
    Placement withPoints =
        pool.find(
                "points_per_server",
                text -> plain.withPointsPerServer(Parse.number(text, 1, Integer.MAX_VALUE)))
            .orElse(plain);
    return Pools.withHashing(withPoints, pool, EnumSet.allOf(KeyHash.class));
  }

  private Server server(Value item) {
    if (!item.isMapping()) {
      return item.as(text -> server(text, 1, null));
    }
    Section server = item.section(SERVER_KEYS);
    int weight = server.number("weight", 1, 1);
    String name = server.find("name", PoolFormat::composed).orElse(null);
    return server.require("address").as(text -> server(text, weight, name));
  }

  /**
   * The text is an address, or the name of a node of this file, which then names the server too.
   */
  private Server server(String text, int weight, @Nullable String name) {
    if (refusedNodes.containsKey(text)) {
      throw refusedNodes.get(text);
    }
    NodeSettings node = configuration.nodes().get(text);
    if (node != null) {
      return Addresses.server(
          Addresses.toDial(node.listen().address()), weight, name != null ? name : composed(text));
    }
    if (text.matches("[\\w-]+") && !configuration.nodes().isEmpty()) {
      throw new IllegalArgumentException(
          "'%s' has no port, and is not one of the nodes; %s"
              .formatted(text, Spelling.suggest(text, configuration.nodes().keySet())));
    }
    String forms =
        "host:port or /socket/path; a weight or a name takes {address: \"host:port\", weight: 2, name: a}";
    return Addresses.server(Addresses.parse(text, forms), weight, name);
  }

  /** A name decides keys, which must not move because an editor stored its accents differently. */
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static Duration timeout(String text) {
    return text.equalsIgnoreCase("none") ? PoolSettings.NO_TIMEOUT : Parse.duration(text);
  }

  private static int database(Section pool, Backend backend) {
    Value database = pool.find("database").orElse(null);
    if (database != null && !backend.isRedis()) {
      throw database.problem(
          "database is only for Redis and Valkey; add 'backend: redis', or remove it");
    }
    return pool.number("database", 0, 0);
  }
}
