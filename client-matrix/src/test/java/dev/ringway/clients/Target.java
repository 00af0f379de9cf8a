package dev.ringway.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a client is pointed at. Each starts when it is first asked for, and lasts to the end. */
enum Target {
  NODE,
  ROUTER_OVER_NODES,
  ROUTER_OVER_REAL_SERVERS;

  static final String HOST = "127.0.0.1";

  /** Enough to reach every server of a ring. */
  static final List<String> KEYS = IntStream.range(0, 30).mapToObj(i -> "key:" + i).toList();

  private static final ListenSettings ANY_PORT = ListenSettings.on(Address.loopback(0));
  private static final EventLoops LOOPS = EventLoops.start("matrix", 2);
  private static final Map<String, Integer> PORTS = new HashMap<>();

  /** Empties it, and returns its port for Redis clients. */
  int redis() {
    int port = port(Protocol.RESP);
    try (Wire wire = Wire.to(port)) {
      assertThat(wire.call("FLUSHALL")).isEqualTo("+OK\r\n");
    }
    return port;
  }

  /** Empties it, and returns its port for memcached clients. */
  int memcached() {
    int port = port(Protocol.MEMCACHED);
    try (Wire wire = Wire.to(port)) {
      assertThat(wire.ask("flush_all\r\n")).isEqualTo("OK\r\n");
    }
    return port;
  }

  boolean runsScripts() {
    return this == ROUTER_OVER_REAL_SERVERS;
  }

  private int port(Protocol protocol) {
    return PORTS.computeIfAbsent(this + " " + protocol, unused -> start(protocol));
  }

  private int start(Protocol protocol) {
    return switch (this) {
      case NODE -> node();
      case ROUTER_OVER_NODES -> router(protocol, Backend.RINGWAY, Target::node);
      case ROUTER_OVER_REAL_SERVERS ->
          protocol == Protocol.RESP
              ? router(protocol, Backend.REDIS, () -> RealServer.redis().port())
              : router(protocol, Backend.MEMCACHED, () -> RealServer.memcached().port());
    };
  }

  private static int node() {
    var store = new StoreSettings(32 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 2);
    return portOf(Node.start(new NodeSettings(store, ANY_PORT, null), LOOPS).address());
  }

  /** A route that several routers can serve at once. */
  static Route sharedPortOverANode(int port) {
    int node = node();
    ListenSettings shared =
        new ListenSettings(Address.loopback(port), 128, 128, /* reusePort= */ true, true, 0);
    return new Route(pool(Backend.RINGWAY, () -> node), Map.of(Protocol.RESP, shared));
  }

  private static PoolSettings pool(Backend backend, Supplier<Integer> server) {
    List<Server> servers =
        Stream.of("a", "b", "c").map(name -> new Server(HOST, server.get(), 1, name)).toList();
    return new PoolSettings(
        "matrix",
        backend,
        Placement.DEFAULT,
        servers,
        backend.defaultData(),
        Duration.ofSeconds(30),
        0,
        false,
        false,
        false,
        PoolAccess.OPEN);
  }

  private static int router(Protocol protocol, Backend backend, Supplier<Integer> server) {
    PoolSettings pool = pool(backend, server);
    Router router = Router.start(List.of(new Route(pool, Map.of(protocol, ANY_PORT))), LOOPS);
    return portOf(router.address(pool.name(), protocol));
  }

  private static int portOf(Address address) {
    return ((Address.Tcp) address).port();
  }
}
