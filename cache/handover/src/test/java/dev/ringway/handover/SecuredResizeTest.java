package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ringway.cluster.RingRecord;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Ports;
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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A ring changes while its servers ask for TLS and a password, and the handover asks as well. */
@Execution(ExecutionMode.CONCURRENT)
class SecuredResizeTest {
  private static final Credentials CREDENTIALS = new Credentials("router", "secret");
  private static final ListenSettings ANY_PORT = ListenSettings.on(Address.loopback(0));

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final EventLoops loops = own(EventLoops.start("secured", 1));
  private final Address.Tcp handover = Address.loopback(Ports.free());
  @TempDir Path folder;
  private Authority authority;
  private Authority.Issued issued;
  private MemoryCoordinator coordinator;

  @BeforeEach
  void issue() {
    authority = Authority.in(folder);
    issued = authority.issue();
  }

  @AfterEach
  void stop() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }

  @ParameterizedTest
  @CsvSource({"RINGWAY,true", "REDIS,true", "MEMCACHED,false"})
  void noKeyIsLostAndNoStrangerGetsIn(Backend backend, boolean withCertificates) throws Exception {
    Pool pool = pool(backend, server(backend), withCertificates);
    Steward steward = own(Steward.start(pool, coordinator.join(pool.membership()), handover));
    Protocol protocol = backend.ownProtocol();
    Route route = new Route(pool.settings(), Map.of(protocol, ANY_PORT), null);
    Router router = own(Router.start(List.of(route), settings -> pool, loops));
    Client client = new Client(own(Wire.to(portOf(router.address("test", protocol)))), protocol);
    List<String> keys = IntStream.range(0, 100).mapToObj(i -> "key" + i).toList();
    Site.soon().until(() -> client.trySet("ready", "yes"));
    client.fill(keys);

    Server added = server(backend);
    assertThat(steward.begin(state -> Changes.add(state, added), false, 1).plan().transfers())
        .isNotEmpty();
    Site.soon().until(() -> pool.membership().state().step() == Step.MOVE);
    assertThat(client.getAll(keys.subList(0, 50))).isEqualTo(keys.subList(0, 50));
    assertHandoverKeepsStrangersOut(withCertificates);
    steward.setRate(RingRecord.NO_RATE_LIMIT);
    Site.soon().until(() -> coordinator.state().change() == null);

    assertThat(coordinator.state().servers()).contains(added);
    assertThat(client.getAll(keys)).isEqualTo(keys);
  }

  private void assertHandoverKeepsStrangersOut(boolean withCertificates) {
    int port = handover.port();
    if (withCertificates) {
      assertThat(own(Wire.to(port)).call("GET", "key1")).contains("only TLS");
      assertThat(own(Wire.to(port, authority.context())).closedByPeer()).isTrue();
    }
    Wire resp = own(withCertificates ? Wire.to(port, authority.context(issued)) : Wire.to(port));
    Wire text = own(withCertificates ? Wire.to(port, authority.context(issued)) : Wire.to(port));
    assertThat(resp.call("GET", "key1")).startsWith("-NOAUTH");
    assertThat(text.ask("get key1\r\n")).contains("unauthenticated");
  }

  @Test
  void handoverBeyondLoopbackSpeaksTlsAndSoNeedsACertificate() throws Exception {
    Pool pool = own(pool(Backend.RINGWAY, server(Backend.RINGWAY), false));
    Address.Tcp far = new Address.Tcp("10.0.0.7", 7400);

    assertThat(HandoverDoor.settings(pool.settings(), far, identity(issued)).tls()).isNotNull();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HandoverDoor.settings(pool.settings(), far, null))
        .withMessageContainingAll("no certificate", "handover_tls");
  }

  @Test
  void handoverThatThePartiesWouldRefuseIsRefusedAtTheStart() throws Exception {
    Pool pool = pool(Backend.RINGWAY, server(Backend.RINGWAY), true);
    own(pool);
    RingRecord record = coordinator.join(pool.membership());
    TlsIdentity elsewhere = identity(authority.issueFor("DNS:elsewhere.test"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Steward.start(pool, record, handover, elsewhere))
        .withMessageContainingAll("not for 127.0.0.1", "handover_tls", "handover_password");
    assertThat(Ports.isListening(handover.port())).isFalse();
  }

  private Pool pool(Backend backend, Server first, boolean withCertificate) {
    ClientTls tls =
        ClientTls.of(authority.certificate(), withCertificate ? identity(issued) : null);
    PoolSettings.Data data = backend.defaultData();
    Cluster cluster = new Cluster("test", data == PoolSettings.Data.STORE, Site.LEASE);
    RingState state = RingState.first(cluster, Ring.of(Placement.DEFAULT, List.of(first)));
    coordinator = own(new MemoryCoordinator(state));
    PoolAccess access = new PoolAccess(CREDENTIALS, tls, null);
    return new Pool(
        new PoolSettings(
            "test",
            backend,
            Placement.DEFAULT,
            List.of(first),
            data,
            Site.PATIENT,
            0,
            false,
            false,
            false,
            access),
        state);
  }

  private Server server(Backend backend) throws IOException {
    String users = Files.writeString(folder.resolve("users"), "router:secret\n").toString();
    String[] acl = "--user default off --user router on >secret ~* +@all".split(" ");
    int port =
        switch (backend) {
          case RINGWAY -> node();
          case MEMCACHED -> own(RealServer.memcachedWithTls(issued, "-Y", users)).port();
          default -> own(RealServer.redisWithTls("redis-server", authority, acl)).port();
        };
    return new Server("127.0.0.1", port, 1, null);
  }

  private int node() {
    var store = new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1);
    ListenSettings listen =
        ANY_PORT.withTls(ServerTls.of(identity(issued), authority.certificate()));
    return portOf(
        own(Node.start(new NodeSettings(store, listen, null, CREDENTIALS), loops)).address());
  }

  private static TlsIdentity identity(Authority.Issued issued) {
    return new TlsIdentity(issued.certificate(), issued.key());
  }

  private static int portOf(Address address) {
    return ((Address.Tcp) address).port();
  }

  private <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }
}
