package dev.ringway.handover;

import static dev.ringway.handover.Site.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.cluster.RingRecord;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.node.restart.RestartSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.pool.ServerHealth;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.TimeLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Three nodes that save snapshots, in a ring with failover. The first one restarts. */
@Execution(ExecutionMode.CONCURRENT)
class WarmRestartTest {
  private static final Duration LONG_GRACE = Duration.ofMinutes(5);
  private static final int KEYS = 20;

  @TempDir Path folder;

  private final EventLoops loops = EventLoops.start("restart", 1);
  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final List<Server> servers =
      IntStream.range(0, 3)
          .mapToObj(i -> new Server("127.0.0.1", Ports.free(), 1, "s" + i))
          .toList();
  private final Ring ring = Ring.of(Placement.DEFAULT, servers);
  private final String address = servers.get(0).address();
  private final Node[] nodes = new Node[3];
  private final List<String> keys = keysOfTheFirst().limit(KEYS).toList();
  private Duration grace = LONG_GRACE;
  private PoolSettings.Data data = PoolSettings.Data.CACHE;
  private MemoryCoordinator coordinator;
  private Site.Party leader;

  @AfterEach
  void end() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
    Arrays.stream(nodes).filter(Objects::nonNull).forEach(Node::close);
    loops.close();
  }

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void aNodeOutlastsTheDetectorAndLosesOnlyTheKeysOfFailedWrites(Protocol protocol) {
    found();
    Client client = client(leader, protocol);
    Client listed = client(unregisteredParty(), protocol);
    client.fill(keys);
    stop(0);

    assertThat(client.tryDelete(keys.get(0))).isFalse();
    assertThat(listed.trySet(keys.get(1), "new")).isFalse();
    soon()
        .during(Site.LEASE.multipliedBy(3).dividedBy(2))
        .until(() -> coordinator.state().isRestarting(address));
    start(0);

    awaitAnswer(client);
    awaitAnswer(listed);
    assertThat(client.getAll(keys.subList(0, 2))).containsOnlyNulls();
    assertThat(listed.getAll(keys.subList(2, KEYS))).isEqualTo(keys.subList(2, KEYS));
    assertThat(coordinator.state().isRestarting(address)).isFalse();
  }

  @Test
  void tensOfThousandsOfFailedDeletesAreAllMadeUpFor() {
    found();
    Client client = client(leader, Protocol.RESP);
    List<String> many = keysOfTheFirst().skip(KEYS + 1).limit(25_000).toList();
    client.fill(keys);
    client
        .wire()
        .call(
            Stream.concat(Stream.of("MSET"), many.stream().flatMap(key -> Stream.of(key, "v")))
                .toArray(String[]::new));
    stop(0);
    assertThat(
            client
                .wire()
                .call(Stream.concat(Stream.of("DEL"), many.stream()).toArray(String[]::new)))
        .startsWith("-");
    start(0);

    awaitAnswer(client);
    assertThat(client.wire().call("DBSIZE")).isEqualTo(":" + (KEYS + 1) + "\r\n");
  }

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void aFlushThatMissedTheNodeEmptiesItOnItsReturn(Protocol protocol) {
    found();
    Client client = client(leader, protocol);
    client.fill(keys);
    stop(0);
    assertThat(client.tryFlush()).isFalse();
    start(0);

    awaitAnswer(client);
    assertThat(client.getAll(keys)).containsOnlyNulls();
  }

  @Test
  void aNodeThatOverstaysItsGraceReturnsEmptied() {
    grace = Duration.ofSeconds(1);
    found();
    Client client = client(leader, Protocol.MEMCACHED);
    client.fill(keys);
    stop(0);
    soon().until(() -> coordinator.state().members().out().contains(address));
    soon().until(() -> client.tryDelete(keys.get(0)));
    start(0);

    soon()
        .until(
            () -> {
              assertThat(client.getAll(keys)).containsOnlyNulls();
              return coordinator.state().members().out().isEmpty();
            });
    assertThat(client.getAll(keys)).containsOnlyNulls();
  }

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void aSnapshotFromBeforeAnotherRunIsNeverRead(Protocol protocol) {
    found();
    Client client = client(leader, protocol);
    client.fill(keys);
    stop(0);
    nodes[0] = Node.start(settings(0).withRestart(null), loops);
    soon()
        .until(
            () ->
                client.tryDelete(keys.get(0)) && !coordinator.state().runs().containsKey(address));
    nodes[0].close();
    start(0);

    soon()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              assertThat(client.get(keys.get(0))).isNull();
              return client.trySet(keys.get(1), "new");
            });
    assertThat(client.get(keys.get(0))).isNull();
  }

  @ParameterizedTest
  @EnumSource(Protocol.class)
  void aFixedListEmptiesASnapshotFromBeforeARunThatItUsed(Protocol protocol) {
    start(0);
    Pool pool = new Pool(settings(servers.subList(0, 1)));
    Site.Party party = new Site.Party(pool, router(pool), null, null);
    Client client = client(party, protocol);
    client.fill(keys);
    nodes[0].stop();
    nodes[0] = Node.start(settings(0).withRestart(null), loops);
    awaitAnswer(client);
    assertThat(client.tryDelete(keys.get(0))).isTrue();
    nodes[0].close();
    start(0);

    awaitAnswer(client);
    assertThat(client.get(keys.get(0))).isNull();
    client.fill(keys);
    Client onAnotherLink =
        client(party, protocol == Protocol.RESP ? Protocol.MEMCACHED : Protocol.RESP);
    awaitAnswer(onAnotherLink);
    assertThat(onAnotherLink.getAll(keys)).isEqualTo(keys);
  }

  @Test
  void aRouterThatStopsWhileItOwesDeletesHasTheSnapshotDiscarded() {
    found();
    Client client = client(leader, Protocol.RESP);
    client.fill(keys);
    Site.Party leaving = unregisteredParty();
    stop(0);
    assertThat(client(leaving, Protocol.MEMCACHED).tryDelete(keys.get(0))).isFalse();

    leaving.router().drain(TimeLimit.after(Duration.ZERO));
    assertThat(leaving.router().owedNodes("test")).containsExactly(address);
    leaving.router().close();
    assertThat(leader.steward().discardSnapshot(address)).isTrue();
    start(0);

    awaitAnswer(client);
    assertThat(client.get(keys.get(0))).isNull();
  }

  /** The markers are read over RESP, and here that never ends. */
  @Test
  void aMemcachedConnectionChecksTheRunByItself() {
    FaultProxy proxy = own(FaultProxy.to(servers.get(0).port()));
    List<Server> behind = List.of(new Server("127.0.0.1", proxy.port(), 1, null));
    RingState state =
        RingState.first(new Cluster("test", false, Site.LEASE), Ring.of(Placement.DEFAULT, behind));
    start(0);
    try (Wire direct = Wire.to(servers.get(0).port())) {
      direct.call("MSET", "key", "old", Marker.KEY, Marker.of("earlier", state).text());
    }
    nodes[0].stop();
    start(0);
    proxy.holdRequestsFrom("INFO");
    Pool pool = new Pool(settings(behind), state);
    own(new MemoryCoordinator(state)).join(pool.membership());

    Client client = client(new Site.Party(pool, router(pool), null, null), Protocol.MEMCACHED);
    assertThat(client.wire().ask("append key 0 0 1\r\nx\r\n")).contains("restarted with data");
  }

  @Test
  void aStoresOldCopyWaitsForTheOperator() throws IOException {
    data = PoolSettings.Data.STORE;
    found();
    Client client = client(leader, Protocol.RESP);
    client.fill(keys);
    stop(0);
    Path snapshot = folder.resolve("0/snapshot");
    Path copy = Files.copy(snapshot, folder.resolve("copy"));
    start(0);
    soon().until(() -> keys.get(0).equals(client.get(keys.get(0))));

    stop(0);
    Files.move(copy, snapshot, StandardCopyOption.REPLACE_EXISTING);
    start(0);
    soon().until(() -> !coordinator.state().runs().containsKey(address));
    soon().until(() -> client.get(keys.get(0)).contains("ring accept"));

    leader.steward().accept(address);
    soon().until(() -> client.getAll(keys).equals(keys));
  }

  @Test
  void aSnapshotThatAwaitsItsAdmissionIsNotCalledOutOfDate() {
    found();
    Client client = client(leader, Protocol.RESP);
    client.fill(keys);
    stop(0);
    leader.entry().cutOff();
    start(0);

    ServerHealth health = leader.pool().health(servers.get(0));
    soon().until(health::hasOldData);
    assertThat(health.objection()).contains("waits for the ring's leader");
  }

  @Test
  void withNoLeaderToAdmitItANodeServesEmptyAfterItsGrace() {
    grace = Duration.ofSeconds(1);
    found();
    Client client = client(leader, Protocol.RESP);
    client.fill(keys);
    stop(0);
    leader.entry().cutOff();
    start(0);

    awaitAnswer(client);
    assertThat(client.getAll(keys)).containsOnlyNulls();
  }

  @Test
  void aFixedListKeepsTheKeysButForFailedDeletes() {
    IntStream.range(0, 3).forEach(this::start);
    Pool pool = new Pool(settings(servers.subList(0, 1)));
    Client client = client(new Site.Party(pool, router(pool), null, null), Protocol.MEMCACHED);
    client.fill(keys);
    nodes[0].stop();
    soon().until(() -> !pool.membership().lease().holdsAt(System.nanoTime()));
    assertThat(client.tryDelete(keys.get(0))).isFalse();
    start(0);

    awaitAnswer(client);
    assertThat(client.get(keys.get(0))).isNull();
    assertThat(client.getAll(keys.subList(1, KEYS))).isEqualTo(keys.subList(1, KEYS));
  }

  @Test
  void aLeaderThatIsStoppingLeadsOnUntilNoKeyGoesThroughIt() throws Exception {
    try (Site site = Site.of(Backend.RINGWAY, 2)) {
      Site.Party first = site.party();
      Client other = site.client(site.party());
      Site.Member added = site.newMember();
      List<String> moving = site.keysOf(added, 200);
      other.fill(moving);
      site.beginAdding(first, added, 1);
      CompletableFuture<Step> leftAt =
          CompletableFuture.supplyAsync(
              () -> {
                first.steward().finishMoving(TimeLimit.after(LONG_GRACE));
                first.entry().cutOff();
                return site.state().step();
              },
              work -> new Thread(work).start());

      assertThat(other.getAll(moving.subList(0, 100))).isEqualTo(moving.subList(0, 100));
      first.steward().setRate(RingRecord.NO_RATE_LIMIT);
      assertThat(leftAt.join()).isNotEqualTo(Step.MOVE);
      assertThat(other.getAll(moving)).isEqualTo(moving);
    }
  }

  private void found() {
    IntStream.range(0, 3).forEach(this::start);
    coordinator =
        own(
            new MemoryCoordinator(
                RingState.first(
                    new Cluster("test", data == PoolSettings.Data.STORE, Site.LEASE), ring)));
    Pool pool = new Pool(settings(servers), coordinator.state());
    MemoryCoordinator.Entry entry = coordinator.join(pool.membership());
    leader =
        new Site.Party(
            pool, router(pool), own(Steward.start(pool, entry, Address.loopback(0))), entry);
    soon().until(() -> coordinator.state().runs().size() == 3);
    Client direct = new Client(own(Wire.to(servers.get(0).port())), Protocol.RESP);
    soon().until(() -> String.valueOf(direct.get(Marker.KEY)).contains("\nrun "));
    direct.wire().close();
  }

  private Site.Party unregisteredParty() {
    Pool pool = new Pool(settings(servers));
    Site.Party party = new Site.Party(pool, router(pool), null, null);
    soon().until(() -> pool.membership().state().isStored());
    return party;
  }

  private void awaitAnswer(Client client) {
    String probe = keysOfTheFirst().skip(KEYS).findFirst().orElseThrow();
    soon().until(() -> client.trySet(probe, "v"));
  }

  private Stream<String> keysOfTheFirst() {
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> "key" + i)
        .filter(key -> ring.ownerOf(key.getBytes(UTF_8), 0, key.length()) == 0);
  }

  private void start(int node) {
    nodes[node] = Node.start(settings(node), loops);
  }

  private void stop(int node) {
    Node.announceStop(List.of(nodes[node]));
    soon().until(() -> coordinator.state().isRestarting(address));
    assertThat(nodes[node].stop()).isTrue();
  }

  private NodeSettings settings(int node) {
    return new NodeSettings(
        new StoreSettings(16 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 1),
        ListenSettings.on(Address.loopback(servers.get(node).port())),
        null,
        null,
        new RestartSettings(folder.resolve("" + node), grace, LONG_GRACE));
  }

  private PoolSettings settings(List<Server> listed) {
    return new PoolSettings(
        "test",
        Backend.RINGWAY,
        Placement.DEFAULT,
        listed,
        data,
        Site.PATIENT,
        0,
        false,
        false,
        true,
        PoolAccess.OPEN);
  }

  private Router router(Pool pool) {
    ListenSettings any = ListenSettings.on(Address.loopback(0));
    Route route = new Route(pool.settings(), Map.of(Protocol.RESP, any, Protocol.MEMCACHED, any));
    return own(Router.start(List.of(route), settings -> pool, loops));
  }

  private Client client(Site.Party party, Protocol protocol) {
    int port = ((Address.Tcp) party.router().address("test", protocol)).port();
    return new Client(own(Wire.to(port)), protocol);
  }

  private <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }
}
