package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Real servers of one kind, and clients of them. Closing it ends them all. */
final class Rig implements AutoCloseable {
  static final boolean IS_FULL = System.getProperty("ringway.fullMatrix") != null;

  /** A timeout that a busy machine does not reach. */
  static final Duration PATIENT = ofSeconds(30);

  enum Kind {
    NODES(ServerKind.NODES),
    MEMCACHED(ServerKind.MEMCACHED),
    REDIS(ServerKind.REDIS),
    VALKEY(ServerKind.REDIS);

    final ServerKind servers;

    Kind(ServerKind servers) {
      this.servers = servers;
    }
  }

  final Kind kind;
  final List<Member> members = new ArrayList<>();

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  /** A server that can be killed, and started again empty on its port. */
  final class Member implements AutoCloseable {
    final Server server;
    private RealServer process;
    private EventLoops loops;
    private Node node;

    private Member(String... options) {
      process =
          switch (kind) {
            case NODES -> null;
            case MEMCACHED -> RealServer.memcached(options);
            case REDIS -> RealServer.redis(options);
            case VALKEY -> RealServer.valkey(options);
          };
      int port = process == null ? Ports.free() : process.port();
      server = new Server("127.0.0.1", port, 1, "s" + members.size());
      if (process == null) {
        restart();
      }
    }

    void restart() {
      if (process != null) {
        process.restart();
        return;
      }
      var store = new StoreSettings(32 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 1);
      loops = EventLoops.start("node", 1);
      node =
          Node.start(
              new NodeSettings(store, ListenSettings.on(Address.loopback(server.port())), null),
              loops);
    }

    void kill() {
      if (process != null) {
        process.kill();
      } else if (node != null) {
        node.close();
        loops.close();
        node = null;
      }
    }

    /** Goes past every client, as eviction does. */
    void delete(String key) {
      ask("delete " + key + "\r\n", "DEL", key);
    }

    void set(String key, String value) {
      ask("set %s 0 0 %d\r\n%s\r\n".formatted(key, value.length(), value), "SET", key, value);
    }

    String ask(String inMemcached, String... inResp) {
      try (Wire wire = Wire.to(server.port())) {
        return kind == Kind.MEMCACHED ? wire.ask(inMemcached) : wire.call(inResp);
      }
    }

    @Override
    public void close() {
      kill();
      if (process != null) {
        process.close();
      }
    }
  }

  Rig(Kind kind, int servers) {
    this.kind = kind;
    for (int i = 0; i < servers; i++) {
      newMember();
    }
  }

  static ConditionFactory soon() {
    return Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(ofMillis(5))
        .atMost(ofSeconds(90));
  }

  Member newMember(String... options) {
    Member member = own(new Member(options));
    members.add(member);
    return member;
  }

  List<Server> servers() {
    return members.stream().map(member -> member.server).toList();
  }

  ClientBuilder builder() {
    return RingwayClient.builder().servers(kind.servers, servers()).timeout(PATIENT);
  }

  RingwayClient client() {
    return own(inTouch(builder().connect()));
  }

  /** On a busy machine the first look for markers can time out, and calls fail until the next. */
  static RingwayClient inTouch(RingwayClient client) {
    soon().until(() -> client.health().isWhole());
    return client;
  }

  static String serverKey(String cache, String key) {
    return new String(ServerKeys.ofCache(cache).of(key), US_ASCII);
  }

  Member ownerOf(String serverKey) {
    byte[] key = serverKey.getBytes(US_ASCII);
    return members.get(Ring.of(Placement.DEFAULT, servers()).ownerOf(key, 0, key.length));
  }

  <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
