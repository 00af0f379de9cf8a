package dev.ringway.router;

import static dev.ringway.protocol.Protocol.MEMCACHED;
import static dev.ringway.protocol.Protocol.RESP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.ServerTls;
import dev.ringway.transport.TlsIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passwords and TLS on both sides of a router. */
class AccessTest {
  private static final Credentials OF_CLIENTS = new Credentials(null, "front");
  private static final Credentials OF_SERVERS = new Credentials("router", "b4ck");
  private static final ListenSettings PLAIN = ListenSettings.on(Address.loopback(0));
  private static final String[] REDIS_USER =
      "--user default off --user router on >b4ck ~* +@all".split(" ");

  @TempDir static Path folder;
  private static Authority authority;
  private static Authority.Issued issued;
  private static TlsIdentity own;
  private static ClientTls trusting;
  private static ClientTls certified;

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final EventLoops loops = own(EventLoops.start("access", 1));

  @BeforeAll
  static void issue() {
    authority = Authority.in(folder);
    issued = authority.issue();
    own = new TlsIdentity(issued.certificate(), issued.key());
    trusting = ClientTls.of(authority.certificate(), null);
    certified = ClientTls.of(authority.certificate(), own);
  }

  @AfterEach
  void stop() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  @Test
  void redisCliReachesRedisWithCertificatesAndADifferentPasswordOnEachSide() {
    int redis = own(RealServer.redisWithTls("redis-server", authority, REDIS_USER)).port();
    ListenSettings door = PLAIN.withTls(ServerTls.of(own, authority.certificate()));
    int port = router(Backend.REDIS, RESP, redis, access(OF_SERVERS, certified), door, OF_CLIENTS);
    String tls = "--tls --cacert " + authority.certificate();
    String mutual = tls + " --cert " + issued.certificate() + " --key " + issued.key();

    assertThat(redisCli(port, mutual + " -a front set k v")).contains("OK");
    assertThat(redisCli(port, mutual + " -3 -a front -n 2 incr n")).endsWith("1\n");
    assertThat(redisCli(port, mutual + " get k")).contains("NOAUTH");
    assertThat(redisCli(port, mutual + " --user router -a b4ck get k")).contains("WRONGPASS");
    assertThat(redisCli(port, tls + " -a front del k")).doesNotEndWith("1\n");
    assertThat(redisCli(port, "get k")).contains("turn TLS on");
    assertThat(redisCli(redis, mutual + " --user router -a b4ck get k")).endsWith("v\n");
  }

  @Test
  void clientThatIsTurnedAwayFirstGetsTheRepliesThatItIsOwed() {
    int redis = own(RealServer.redis()).port();
    Wire client =
        own(Wire.to(router(Backend.REDIS, RESP, redis, access(null, null), PLAIN, OF_CLIENTS)));

    // With the router's first look at its server over, nothing holds the next write up.
    client.call("AUTH", "front");
    client.call("GET", "n");
    client.call("RESET");

    client.send("AUTH front\r\nINCR n\r\nRESET\r\n" + Wire.resp("SET", "k", "x".repeat(50_000)));

    assertThat(Stream.generate(client::readLine).limit(4))
        .containsExactly(
            "+OK", ":1", "+RESET", "-ERR authentication required; send the password first");
    assertThat(client.closedByPeer()).isTrue();
  }

  @Test
  void binaryAndTextClientsLogInAndReachMemcachedOverTls() throws IOException {
    int memcached = own(RealServer.memcachedWithTls(issued, "-Y", users())).port();
    PoolAccess access = access(OF_SERVERS, trusting);
    int port = router(Backend.MEMCACHED, MEMCACHED, memcached, access, PLAIN, OF_CLIENTS);
    Wire binary = own(Wire.to(port));
    assertThat(Packet.set("k", "w").ask(binary).value()).isEqualTo("Auth failure.");
    assertThat(Packet.logIn("anyone", "front").ask(binary).status()).isZero();
    assertThat(Packet.set("k", "v").ask(binary).status()).isZero();

    Wire text = own(Wire.to(port));
    assertThat(text.ask("get k\r\n")).contains("unauthenticated");
    assertThat(text.ask("set a 0 0 7\r\nx front\r\n")).isEqualTo("STORED\r\n");
    assertThat(text.ask("get a k\r\n")).isEqualTo("VALUE k 0 1\r\nv\r\nEND\r\n");
  }

  @Test
  void memcachedAnswersAWriteOfSeveralTlsRecords() {
    int memcached = own(RealServer.memcachedWithTls(issued)).port();
    PoolAccess access = access(null, trusting);
    Wire client =
        own(Wire.to(router(Backend.MEMCACHED, MEMCACHED, memcached, access, PLAIN, null)));
    for (int bytes : List.of(100, 1000, 3000, 20_000)) {
      String set = "set k 0 0 " + bytes + "\r\n" + "v".repeat(bytes) + "\r\n";
      int sets = 20_000 / bytes + 1;
      client.send(set.repeat(sets));
      assertThat(client.read("STORED\r\n".length() * sets)).isEqualTo("STORED\r\n".repeat(sets));
    }
  }

  @Test
  void strangerCannotMakeTheRouterHoldALargeRequest() {
    int port = router(Backend.RINGWAY, RESP, node(null, null), PoolAccess.OPEN, PLAIN, OF_CLIENTS);
    String large = Wire.resp("SET", "k", "v".repeat(30_000));
    Wire stranger = own(Wire.to(port));
    stranger.send(large);
    assertThat(stranger.readLine()).contains("authentication required");
    assertThat(stranger.closedByPeer()).isTrue();

    Wire client = own(Wire.to(port));
    client.send(Wire.resp("AUTH", "front") + large);
    assertThat(client.readResp() + client.readResp()).isEqualTo("+OK\r\n+OK\r\n");
  }

  @Test
  void memcachedWithNoPasswordIsNotLeftHoldingOurs() {
    int memcached = own(RealServer.memcached()).port();
    assertThat(write(Backend.MEMCACHED, memcached, access(OF_SERVERS, null))).contains("STORED");
    assertThat(own(Wire.to(memcached)).ask("get ringway:log-in\r\n")).isEqualTo("END\r\n");
  }

  @Test
  void eachMismatchOfPasswordsIsNamed() throws IOException {
    Map<Backend, Integer> servers =
        Map.of(
            Backend.REDIS, own(RealServer.redis(REDIS_USER)).port(),
            Backend.MEMCACHED, own(RealServer.memcached("-Y", users())).port(),
            Backend.RINGWAY, node(OF_SERVERS, null));
    servers.forEach(
        (backend, port) -> {
          assertThat(write(backend, port, PoolAccess.OPEN)).contains("asks for a password");
          assertThat(write(backend, port, access(new Credentials("router", "0ld"), null)))
              .contains("refused the password", "server_password")
              .doesNotContain("0ld");
        });
    assertThat(write(Backend.REDIS, own(RealServer.redis()).port(), access(OF_CLIENTS, null)))
        .contains("has no password");
  }

  @Test
  void eachMismatchOfTlsIsNamed() {
    int redis = own(RealServer.redisWithTls("redis-server", authority)).port();
    int node = node(OF_SERVERS, ServerTls.of(own, authority.certificate()));

    assertThat(write(Backend.REDIS, redis, PoolAccess.OPEN)).contains("server_tls");
    assertThat(write(Backend.REDIS, redis, access(null, trusting))).contains("client certificate");
    assertThat(write(Backend.RINGWAY, node, access(OF_SERVERS, null))).contains("only TLS");
    assertThat(write(Backend.RINGWAY, node, access(OF_SERVERS, trusting)))
        .contains("client certificate");
    assertThat(write(Backend.RINGWAY, node, access(OF_SERVERS, certified.expecting("other.test"))))
        .contains("not for other.test");
    assertThat(write(Backend.RINGWAY, node(null, null), access(null, trusting)))
        .contains("does not speak TLS");
  }

  @Test
  void linkOverTlsComesBackAfterItsServerRestarts() {
    RealServer redis = own(RealServer.redisWithTls("redis-server", authority, REDIS_USER));
    PoolAccess access = access(OF_SERVERS, certified);
    Wire client = own(Wire.to(router(Backend.REDIS, RESP, redis.port(), access, PLAIN, null)));
    assertThat(client.call("SET", "k", "v")).isEqualTo("+OK\r\n");
    redis.restart();
    await().until(() -> client.call("GET", "k").equals("$-1\r\n"));
  }

  /** Returns what a client is told when it writes through a router to this server. */
  private String write(Backend backend, int server, PoolAccess access) {
    Protocol protocol = backend.ownProtocol();
    Wire client = own(Wire.to(router(backend, protocol, server, access, PLAIN, null)));
    return protocol == RESP ? client.call("SET", "k", "v") : client.ask("set k 0 0 1\r\nv\r\n");
  }

  private int router(
      Backend backend,
      Protocol protocol,
      int server,
      PoolAccess access,
      ListenSettings door,
      Credentials ofClients) {
    List<Server> servers = List.of(new Server("127.0.0.1", server, 1, null));
    var pool =
        new PoolSettings(
            "test",
            backend,
            Placement.DEFAULT,
            servers,
            PoolSettings.Data.STORE,
            Duration.ofSeconds(20),
            0,
            false,
            false,
            false,
            access);
    Route route = new Route(pool, Map.of(protocol, door), ofClients);
    return ((Address.Tcp) own(Router.start(List.of(route), loops)).address("test", protocol))
        .port();
  }

  private int node(Credentials credentials, ServerTls tls) {
    var store = new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1);
    var settings = new NodeSettings(store, PLAIN.withTls(tls), null, credentials);
    return ((Address.Tcp) own(Node.start(settings, loops)).address()).port();
  }

  private static PoolAccess access(Credentials credentials, ClientTls tls) {
    return new PoolAccess(credentials, tls, null);
  }

  private static String users() throws IOException {
    return Files.writeString(folder.resolve("users"), "router:b4ck\n").toString();
  }

  private static String redisCli(int port, String arguments) {
    var command = new ProcessBuilder(Programs.require("redis-cli").toString(), "-p", "" + port);
    command.command().addAll(List.of(arguments.split(" ", -1)));
    Finished run = Finished.run(command);
    return run.err() + run.out();
  }

  private <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }
}
