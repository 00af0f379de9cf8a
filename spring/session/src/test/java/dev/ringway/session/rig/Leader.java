package dev.ringway.session.rig;

import dev.ringway.cluster.Coordinator;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.transport.Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A real ZooKeeper, and a real leader that changes a cache pool. The rig closes them. */
public final class Leader {
  public static final String POOL = "main";

  public final String zooKeeper;
  private final Pool pool;
  private final Steward steward;

  public Leader(Rig rig, Rig.Backend backend, List<Server> servers) throws Exception {
    System.setProperty("zookeeper.preAllocSize", "64");
    System.setProperty("zookeeper.forceSync", "no");
    var folder = rig.own(ScratchFolder.create()).path().toFile();
    var server = new ZooKeeperServer(folder, folder, 250);
    var listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 0);
    listener.startup(server);
    rig.own(() -> server.getTxnLogFactory().close());
    rig.own(listener::shutdown);
    zooKeeper = Rig.addresses(listener.getLocalPort());

    Coordinator coordinator = rig.own(Coordinator.connect(zooKeeper));
    RingState first =
        RingState.first(
            new Cluster("test", false, Duration.ofSeconds(2)), Ring.of(Placement.DEFAULT, servers));
    Rig.soon().ignoreExceptions().until(() -> coordinator.found(POOL, first).isStored());
    Backend kind = backend == Rig.Backend.NODES ? Backend.RINGWAY : Backend.valueOf(backend.name());
    var settings =
        new PoolSettings(
            POOL,
            kind,
            Placement.DEFAULT,
            servers,
            PoolSettings.Data.CACHE,
            Rig.PATIENT,
            0,
            false,
            false,
            false,
            PoolAccess.OPEN);
    pool = rig.own(new Pool(settings, first));
    steward =
        rig.own(
            Steward.start(pool, coordinator.join(POOL, pool.membership()), Address.loopback(0)));
    Rig.soon().until(() -> pool.membership().state().leader() != null);
  }

  /** Runs the traffic again and again until the change is complete. */
  public void change(UnaryOperator<RingState> change, Runnable traffic) {
    long begun = steward.begin(change, false, RingRecord.NO_RATE_LIMIT).state().epoch();
    Rig.soon()
        .until(
            () -> {
              traffic.run();
              RingState state = pool.membership().state();
              return state.epoch() > begun && state.change() == null;
            });
  }
}
