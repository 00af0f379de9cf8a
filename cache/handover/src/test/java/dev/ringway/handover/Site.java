package dev.ringway.handover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.ringway.cluster.RingRecord;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.ring.change.Step;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.FaultProxy;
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
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Real servers and some routers in this process, with a spare server to add. */
final class Site implements AutoCloseable {
  static final Duration LEASE = Duration.ofMillis(1500);
  static final Duration PATIENT = Duration.ofSeconds(20);

  private static final ListenSettings ANY_PORT = ListenSettings.on(Address.loopback(0));
  private static final Placement PLACEMENT = Placement.DEFAULT.withHashTag("{}");

  /** A server, reached through a proxy. {@code process} is null for a node. */
  record Member(int port, FaultProxy proxy, RealServer process, Server server) {}

  /** A router. {@code steward} and {@code entry} are null if it has only a list of servers. */
  record Party(Pool pool, Router router, Steward steward, MemoryCoordinator.Entry entry) {}

  final List<Member> members = new ArrayList<>();
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final EventLoops loops = own(EventLoops.start("site", 1));
  private final Backend backend;
  private final PoolSettings.Data data;
  private final MemoryCoordinator coordinator;
  private Duration timeout = PATIENT;

  Site(Backend backend, PoolSettings.Data data, int servers) {
    this.backend = backend;
    this.data = data;
    for (int i = 0; i < servers; i++) {
      newMember();
    }
    Cluster cluster = new Cluster("test", data == PoolSettings.Data.STORE, LEASE);
    coordinator =
        own(new MemoryCoordinator(RingState.first(cluster, Ring.of(PLACEMENT, servers()))));
  }

  static Site of(Backend backend, int servers) {
    return new Site(backend, backend.defaultData(), servers);
  }

  static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(90));
  }

  Site withTimeout(Duration shorter) {
    timeout = shorter;
    return this;
  }

  /** Starts a server, which is in the ring only if the ring is founded or changed afterwards. */
  Member newMember() {
    return newMember(backend);
  }

  Member newMember(Backend kind) {
    RealServer process =
        switch (kind) {
          case RINGWAY -> null;
          case MEMCACHED -> own(RealServer.memcached());
          case REDIS -> own(RealServer.redis());
          case VALKEY -> own(RealServer.valkey());
        };
    int port = process == null ? node() : process.port();
    FaultProxy proxy = own(FaultProxy.to(port));
    Member member =
        new Member(
            port, proxy, process, new Server("127.0.0.1", proxy.port(), 1, "s" + members.size()));
    members.add(member);
    return member;
  }

  private int node() {
    var store = new StoreSettings(16 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 1);
    return portOf(own(Node.start(new NodeSettings(store, ANY_PORT, null), loops)).address());
  }

  private List<Server> servers() {
    return members.stream().map(Member::server).toList();
  }

  Party party() {
    Pool pool = new Pool(settings(servers()), state());
    MemoryCoordinator.Entry entry = coordinator.join(pool.membership());
    Router router = router(pool);
    return new Party(pool, router, own(Steward.start(pool, entry, Address.loopback(0))), entry);
  }

  Party fixedParty(List<Member> listed) {
    Pool pool = new Pool(settings(listed.stream().map(Member::server).toList()));
    return new Party(pool, router(pool), null, null);
  }

  private PoolSettings settings(List<Server> servers) {
    return new PoolSettings(
        "test",
        backend,
        PLACEMENT,
        servers,
        data,
        timeout,
        0,
        false,
        false,
        false,
        PoolAccess.OPEN);
  }

  private Router router(Pool pool) {
    Map<Protocol, ListenSettings> listeners =
        Stream.of(Protocol.values())
            .filter(backend::speaks)
            .collect(Collectors.toMap(protocol -> protocol, protocol -> ANY_PORT));
    return own(
        Router.start(List.of(new Route(pool.settings(), listeners)), settings -> pool, loops));
  }

  Client client(Party party) {
    return client(party, backend.ownProtocol());
  }

  Client client(Party party, Protocol protocol) {
    return new Client(own(Wire.to(portOf(party.router().address("test", protocol)))), protocol);
  }

  /** Goes past the router and the proxy. */
  Client client(Member member) {
    return client(member, backend.ownProtocol());
  }

  Client client(Member member, Protocol protocol) {
    return new Client(own(Wire.to(member.port())), protocol);
  }

  RingState state() {
    return coordinator.state();
  }

  /** Begins to add the server, and returns once keys are moving. */
  void beginAdding(Party party, Member member, long rate) {
    party.steward().begin(state -> Changes.add(state, member.server()), false, rate);
    soon()
        .until(
            () ->
                state().step() == Step.MOVE
                    || state().step() == Step.RELEASE
                    || state().change() == null);
  }

  void add(Party party, Member member) {
    beginAdding(party, member, RingRecord.NO_RATE_LIMIT);
    awaitCalm();
  }

  void finish(Party party) {
    party.steward().setRate(RingRecord.NO_RATE_LIMIT);
    awaitCalm();
  }

  void awaitCalm() {
    soon().until(() -> state().change() == null);
  }

  /** Waits until each server in the ring has the marker of the present epoch. */
  void awaitMarkers() {
    for (Member member : members) {
      if (state().members().servers().contains(member.server())) {
        Client direct = client(member);
        soon()
            .until(
                () ->
                    state().leader() != null
                        && String.valueOf(direct.get(Marker.KEY))
                            .endsWith(StateFormat.write(state())));
      }
    }
  }

  /** Returns keys that the member owns in a ring of all the servers started so far. */
  List<String> keysOf(Member member, int count) {
    Ring ring = Ring.of(PLACEMENT, servers());
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> "key" + i)
        .filter(
            key -> ring.ownerOf(key.getBytes(UTF_8), 0, key.length()) == members.indexOf(member))
        .limit(count)
        .toList();
  }

  private <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  private static int portOf(Address address) {
    return ((Address.Tcp) address).port();
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
