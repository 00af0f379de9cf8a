package dev.ringway.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.ringway.cluster.Coordinator;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A real ZooKeeper and a real leader over a rig's servers. The rig closes them. */
final class Coordinated {
  static final String POOL = "main";

  private static final Duration LEASE = ofMillis(1500);

  final Steward steward;
  final String zooKeeper;

  private final Rig rig;
  private final Pool pool;

  Coordinated(Rig rig, Path folder, boolean failsOver) throws Exception {
    this(rig, folder, failsOver, PoolSettings.Data.CACHE);
  }

  Coordinated(Rig rig, Path folder, boolean failsOver, PoolSettings.Data data) throws Exception {
    this.rig = rig;
    System.setProperty("zookeeper.preAllocSize", "64");
    System.setProperty("zookeeper.forceSync", "no");
    ZooKeeperServer server = new ZooKeeperServer(folder.toFile(), folder.toFile(), 250);
    ServerCnxnFactory listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 0);
    listener.startup(server);
    rig.own(() -> server.getTxnLogFactory().close());
    rig.own(listener::shutdown);
    zooKeeper = "127.0.0.1:" + listener.getLocalPort();

    Coordinator coordinator = rig.own(Coordinator.connect(zooKeeper));
    RingState first =
        RingState.first(
            new Cluster("test", data == PoolSettings.Data.STORE, LEASE),
            Ring.of(Placement.DEFAULT, rig.servers()));
    Rig.soon().ignoreExceptions().until(() -> coordinator.found(POOL, first).isStored());
    Backend backend = rig.kind == Rig.Kind.VALKEY ? Backend.VALKEY : rig.kind.servers.backend;
    Duration timeout = failsOver ? ofSeconds(2) : Rig.PATIENT;
    pool =
        rig.own(
            new Pool(
                new PoolSettings(
                    POOL,
                    backend,
                    Placement.DEFAULT,
                    rig.servers(),
                    data,
                    timeout,
                    0,
                    false,
                    false,
                    failsOver,
                    PoolAccess.OPEN),
                first));
    steward =
        rig.own(
            Steward.start(pool, coordinator.join(POOL, pool.membership()), Address.loopback(0)));
    Rig.soon().until(() -> state().leader() != null);
  }

  RingState state() {
    return pool.membership().state();
  }

  RingwayClient client() {
    return rig.own(
        RingwayClient.builder()
            .zooKeeper(rig.kind.servers, zooKeeper, POOL)
            .timeout(Rig.PATIENT)
            .connect());
  }

  void change(UnaryOperator<RingState> change) {
    long begun = steward.begin(change, false, RingRecord.NO_RATE_LIMIT).state().epoch();
    Rig.soon().until(() -> state().epoch() > begun && state().change() == null);
  }
}
