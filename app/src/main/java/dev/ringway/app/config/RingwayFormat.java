package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.app.input.Value;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.node.NodeSettings;
import dev.ringway.node.restart.RestartSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a ringway.yaml. */
final class RingwayFormat {
  static final List<String> TOP_KEYS =
      List.of("nodes", "pools", "backends", "dns", "edge", "l4", "broker");

  private static final List<String> LISTENER_KEYS =
      List.of("backlog", "max_connections", "reuse_port", "keep_alive", "socket_permissions");
  private static final List<String> NODE_KEYS =
      joined(
          Stream.of(
              List.of("listen", "resp_listen", "memory", "max_value_size", "eviction"),
              List.of("snapshot_dir", "restart_grace", "snapshot_max_age"),
              LISTENER_KEYS,
              AccessKeys.FOR_CLIENTS));
  private static final List<String> POOL_KEYS =
      joined(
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
              LISTENER_KEYS,
              AccessKeys.FOR_CLIENTS,
              AccessKeys.FOR_SERVERS,
              AccessKeys.FOR_HANDOVER));
  private static final List<String> SERVER_KEYS = List.of("address", "weight", "name");

  private final Configuration configuration;
  private final Path path;
  private final Scope scope;
  private final Problems problems = new Problems();

  /** A pool that names one of these has no mistake of its own in that. */
  private final Map<String, UserException> refusedNodes = new HashMap<>();

  RingwayFormat(Configuration configuration, Path path, Scope scope) {
    this.path = path;
    this.scope = scope;
    this.configuration = configuration;
  }

  void read(Value top) {
    Section file = top.section(TOP_KEYS);
    if (scope.includes(Scope.POOLS) || scope == Scope.RINGS) {
      problems.attempt(() -> readCache(file));
    }
    if (file.find("dns").isPresent() && scope.includes(Scope.DNS)) {
      problems.attempt(() -> new DnsFormat(path).addTo(configuration, file));
    }
    if (file.find("edge").isPresent() && scope.includes(Scope.EDGE)) {
      problems.attempt(() -> readEdge(file));
    }
    if (file.find("l4").isPresent() && scope.includes(Scope.L4)) {
      problems.attempt(() -> new L4Format(path).addTo(configuration, file));
    }
    // An edge's queue routes would take a pool with a mistake for a missing one.
    if (problems.isEmpty() || configuration.edge() == null) {
      problems.attempt(() -> new BrokerFormat(configuration, path).read(file, scope));
    }
    problems.throwIfAny();
    boolean balances = configuration.edge() != null || !configuration.balancers().isEmpty();
    if (file.find("backends").isPresent() && scope == Scope.EVERYTHING && !balances) {
      throw file.require("backends")
          .problem("nothing uses these backends; add a section 'edge', 'dns' or 'l4'");
    }
  }

  private void readEdge(Section file) {
    EdgeSettings edge = new EdgeFormat(configuration, path).read(file);
    if (scope == Scope.EVERYTHING) {
      file.require("edge").origin().check(edge::checked);
    }
    configuration.setEdge(new EdgePlan(edge, this::readEdgeAgain));
  }

  private EdgeSettings readEdgeAgain() {
    return ConfigurationFile.readEdge(path, configuration.threads()).edgeSettings();
  }

  private void readCache(Section file) {
    for (Value node : file.find("nodes").map(Value::named).orElse(List.of())) {
      problems
          .attempt(() -> configuration.addNode(node.key(), node(node)))
          .ifPresent(refusal -> refusedNodes.put(node.key(), refusal));
    }
    for (Value pool : file.find("pools").map(Value::named).orElse(List.of())) {
      problems.attempt(
          () -> configuration.addRoute(pool.origin().check(() -> route(pool)), pool.origin()));
    }
  }

  private NodeSettings node(Value entry) {
    Section node = entry.section(NODE_KEYS);
    long memory = node.get("memory", Parse::size, NodeDefaults.MEMORY);
    int maxValue = node.get("max_value_size", Parse::smallSize, NodeDefaults.MAX_VALUE_SIZE);
    Eviction eviction =
        node.get("eviction", text -> Parse.choice(text, Eviction.class), NodeDefaults.EVICTION);
    Gate gate = scope == Scope.EVERYTHING ? new AccessKeys(node, path).forClients() : Gate.OPEN;
    return new NodeSettings(
        entry
            .origin()
            .check(() -> new StoreSettings(memory, maxValue, eviction, configuration.threads())),
        listener(node.require("listen"), node, gate),
        node.find("resp_listen").map(listen -> listener(listen, node, gate)).orElse(null),
        gate.credentials(),
        restart(entry, node));
  }

  private @Nullable RestartSettings restart(Value entry, Section node) {
    Path folder = node.find("snapshot_dir", path.toAbsolutePath()::resolveSibling).orElse(null);
    if (folder == null) {
      Optional<Value> stray = node.find("restart_grace").or(() -> node.find("snapshot_max_age"));
      if (stray.isPresent()) {
        throw stray
            .get()
            .problem(stray.get().key() + " needs snapshot_dir; add that, or remove this");
      }
      return null;
    }
    Duration grace = node.get("restart_grace", Parse::duration, NodeDefaults.RESTART_GRACE);
    Duration maxAge = node.get("snapshot_max_age", Parse::duration, NodeDefaults.SNAPSHOT_MAX_AGE);
    return entry.origin().check(() -> new RestartSettings(folder, grace, maxAge));
  }

  private Route route(Value entry) {
    Section pool = entry.section(POOL_KEYS);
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
            pool.find("timeout", RingwayFormat::timeout).orElse(PoolSettings.DEFAULT_TIMEOUT),
            database(pool, backend),
            pool.isOn("preconnect"),
            keepAlive(pool),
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
      listeners.put(protocol, listener(listen, pool, gate));
    }
    return listeners;
  }

  private ListenSettings listener(Value listen, Section owner, Gate gate) {
    Address address =
        listen.as(
            text ->
                text.matches("\\d+")
                    ? Address.loopback(Parse.port(text))
                    : Addresses.parse(text, "a port, host:port or /socket/path"));
    if (owner.isOn("allow_no_password")) {
      configuration.allowNoPassword(address);
    }
    return new ListenSettings(
        configuration.claim(address, listen.origin()),
        owner.number("backlog", 1, ListenSettings.DEFAULT_BACKLOG),
        owner.number("max_connections", 1, ListenSettings.DEFAULT_MAX_CONNECTIONS),
        owner.isOn("reuse_port"),
        keepAlive(owner),
        owner.get("socket_permissions", Addresses::permissions, "0"),
        gate.tls());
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
    String name = server.find("name", RingwayFormat::composed).orElse(null);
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

  private static boolean keepAlive(Section owner) {
    return owner.get("keep_alive", Parse::bool, "true");
  }

  private static List<String> joined(Stream<List<String>> keys) {
    return keys.flatMap(List::stream).toList();
  }
}
