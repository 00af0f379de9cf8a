package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Real servers for one test, and surveys of them. */
final class Rig implements AutoCloseable {
  static final Cluster CACHE = new Cluster("ours", false, Cluster.LEASE);
  static final Cluster STORE = new Cluster("ours", true, Cluster.LEASE);
  static final Cluster FOREIGN = new Cluster("theirs", true, Cluster.LEASE);

  private static final int BATCH = 1000;

  final EventLoops loops = EventLoops.start("survey-test", 1);
  private final List<AutoCloseable> opened = new ArrayList<>();

  <T extends AutoCloseable> T keep(T resource) {
    opened.add(0, resource);
    return resource;
  }

  RealServer process(Backend backend, String... args) {
    return keep(
        switch (backend) {
          case MEMCACHED -> RealServer.memcached(args);
          case REDIS -> RealServer.redis(args);
          case VALKEY -> RealServer.valkey(args);
          case RINGWAY -> throw new IllegalArgumentException("nodes run in this process");
        });
  }

  Server start(Backend backend, String... args) {
    return backend == Backend.RINGWAY ? node(64 << 20, 1 << 20) : at(process(backend, args).port());
  }

  Server node(long memoryBytes, int maxValueBytes) {
    int port = Ports.free();
    StoreSettings store = new StoreSettings(memoryBytes, maxValueBytes, Eviction.LRU, 1);
    keep(
        Node.start(
            new NodeSettings(store, ListenSettings.on(Address.loopback(port)), null), loops));
    return at(port);
  }

  static Server at(int port) {
    return new Server("127.0.0.1", port, 1, null);
  }

  static PoolSettings pool(Backend backend, String password, int database, Server... servers) {
    return new PoolSettings(
        "test",
        backend,
        Placement.DEFAULT,
        List.of(servers),
        backend.defaultData(),
        PoolSettings.DEFAULT_TIMEOUT,
        database,
        false,
        false,
        false,
        new PoolAccess(password == null ? null : new Credentials(null, password), null, null));
  }

  Survey survey(Backend backend, Cluster cluster) {
    return survey(backend, cluster, null, 0);
  }

  Survey survey(Backend backend, Cluster cluster, String password, int database) {
    return new Survey(pool(backend, password, database, at(1)), cluster, loops.loops().get(0));
  }

  ServerAccess open(Backend backend, Server server) {
    return keep(survey(backend, CACHE).open(server));
  }

  Wire wire(Server server) {
    return keep(Wire.to(server.port()));
  }

  Wire wire(Server server, int database) {
    Wire wire = wire(server);
    assertThat(wire.call("SELECT", "" + database)).startsWith("+OK");
    return wire;
  }

  static RingState ring(Cluster cluster, Server... servers) {
    return RingState.first(cluster, Ring.of(Placement.DEFAULT, List.of(servers)));
  }

  static List<String> keys(int count) {
    return IntStream.range(0, count).mapToObj(i -> "key:" + i).toList();
  }

  void put(Backend backend, Server server, List<String> keys, String value) {
    put(backend, wire(server), keys, value);
  }

  static void put(Backend backend, Wire wire, List<String> keys, String value) {
    boolean text = backend == Backend.MEMCACHED;
    for (int first = 0; first < keys.size(); first += BATCH) {
      List<String> batch = keys.subList(first, Math.min(keys.size(), first + BATCH));
      wire.send(
          batch.stream()
              .map(key -> text ? set(key, value) : Wire.resp("SET", key, value))
              .collect(Collectors.joining()));
      batch.forEach(key -> assertThat(wire.readLine()).startsWith(text ? "STORED" : "+OK"));
    }
  }

  static String set(String key, String value) {
    return "set " + key + " 0 0 " + value.length() + "\r\n" + value + "\r\n";
  }

  static void mark(Backend backend, Wire wire, RingState state) {
    put(backend, wire, List.of(Marker.KEY), Marker.of("", state).text());
  }

  /** Lists keys, with "database/" before those outside database 0. */
  static Set<String> list(ServerAccess access) {
    Set<String> keys = new HashSet<>();
    access.listKeys(
        (database, bytes, offset, length) ->
            keys.add(
                (database == 0 ? "" : database + "/")
                    + new String(bytes, offset, length, ISO_8859_1)));
    return keys;
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
    loops.close();
  }
}
