package dev.ringway.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts routers, nodes and real servers for one test, and stops them after it. */
final class Rig implements AfterEachCallback {
  static final Duration PATIENT = Duration.ofSeconds(30);

  private static final Placement PLACEMENT = Placement.DEFAULT.withHashTag("{}");
  private static final ListenSettings ANY_PORT = ListenSettings.on(Address.loopback(0));

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final EventLoops loops = own(EventLoops.start("rig", 2));
  private Router router;

  <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  Wire connect(int port) {
    return own(Wire.to(port));
  }

  int node() {
    var store = new StoreSettings(32 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 2);
    return portOf(own(Node.start(new NodeSettings(store, ANY_PORT, null), loops)).address());
  }

  List<Integer> threeNodes() {
    return List.of(node(), node(), node());
  }

  List<RealServer> three(Supplier<RealServer> kind) {
    return Stream.generate(kind).limit(3).map(this::own).toList();
  }

  static List<Integer> ports(List<RealServer> servers) {
    return servers.stream().map(RealServer::port).toList();
  }

  int router(Protocol protocol, List<Integer> ports) {
    return router(protocol, pool(ports, PoolSettings.Data.STORE, PATIENT, null, 0));
  }

  int router(Protocol protocol, PoolSettings pool) {
    Backend backend = protocol == Protocol.RESP ? Backend.REDIS : Backend.MEMCACHED;
    PoolSettings stock =
        new PoolSettings(
            pool.name(),
            backend,
            pool.placement(),
            pool.servers(),
            pool.data(),
            pool.timeout(),
            pool.database(),
            false,
            false,
            false,
            pool.access());
    router = own(Router.start(List.of(new Route(stock, Map.of(protocol, ANY_PORT))), loops));
    return portOf(router.address(pool.name(), protocol));
  }

  Router lastRouter() {
    return router;
  }

  static PoolSettings pool(
      List<Integer> ports, PoolSettings.Data data, Duration timeout, String password, int db) {
    return new PoolSettings(
        "test",
        Backend.RINGWAY,
        PLACEMENT,
        servers(ports),
        data,
        timeout,
        db,
        false,
        false,
        false,
        new PoolAccess(password == null ? null : new Credentials(null, password), null, null));
  }

  /** A key that the server with this index owns, in any pool of three. */
  static String keyOn(int server) {
    Ring ring = Ring.of(PLACEMENT, servers(List.of(1, 2, 3)));
    return IntStream.range(0, 1000)
        .mapToObj(i -> "key" + i)
        .filter(
            key ->
                ring.servers()
                    .get(ring.ownerOf(key.getBytes(UTF_8), 0, key.length()))
                    .label()
                    .equals("s" + server))
        .findFirst()
        .orElseThrow();
  }

  private static List<Server> servers(List<Integer> ports) {
    return IntStream.range(0, ports.size())
        .mapToObj(i -> new Server("127.0.0.1", ports.get(i), 1, "s" + i))
        .toList();
  }

  private static int portOf(Address address) {
    return ((Address.Tcp) address).port();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
