package dev.ringway.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Backend;
import dev.ringway.pool.Membership;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RingLockTest {
  private static final String POOL = "/ringway/pool-main";
  private static final List<Server> SERVERS = List.of(new Server("127.0.0.1", 1, 1, "a"));
  private static final RingState FIRST =
      RingState.first(
          new Cluster("one", false, Cluster.LEASE), Ring.of(Placement.DEFAULT, SERVERS));
  private static final RingState GROWING = Changes.add(FIRST, new Server("127.0.0.1", 2, 1, "b"));

  private final List<Coordinator> coordinators = new ArrayList<>();
  private TestZooKeeper zooKeeper;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    zooKeeper = new TestZooKeeper(folder);
    connect(null).found("main", FIRST);
  }

  @AfterEach
  void stop() throws Exception {
    coordinators.parallelStream().forEach(Coordinator::close);
    zooKeeper.close();
  }

  @Test
  void withoutThePasswordNoNodeOfARingInUseCanBeReadOrChanged() throws Exception {
    Coordinator router = connect("secret");
    assertThat(lock(router)).isEqualTo(FIRST);
    RingRecord record = router.join("main", membership(), Whereabouts.here(true));
    record.standForElection();
    record.setRate(7).join();
    connect("secret").join("main", membership());
    await().until(() -> record.isElected() && record.parties() == 2);

    try (ZooKeeper stranger = new ZooKeeper(zooKeeper.address(), 5000, event -> {})) {
      String party = "/parties/" + zooKeeper.children(POOL + "/parties").iterator().next();
      for (String node : List.of("", "/state", "/first", "/rate", "/election", "/parties", party)) {
        assertThatThrownBy(() -> stranger.getData(POOL + node, false, null))
            .isInstanceOf(NoAuthException.class);
        assertThatThrownBy(
                () ->
                    stranger.create(
                        POOL + node + "/x",
                        null,
                        ZooDefs.Ids.OPEN_ACL_UNSAFE,
                        CreateMode.PERSISTENT))
            .isInstanceOf(NoAuthException.class);
      }
    }
    assertThatThrownBy(() -> zooKeeper.delete(POOL + "/state")).isInstanceOf(NoAuthException.class);
    assertThatThrownBy(() -> connect("wrong").replace("main", GROWING))
        .hasMessageContainingAll("locked", "--previous-password-file")
        .hasMessageNotContaining("wrong");
    assertThat(connect(null).found("open", FIRST)).isEqualTo(FIRST);
  }

  @Test
  void aJavaClientLeavesAnOpenRingOpenAndShowsThereToRoutersWithNoPassword() {
    connect("secret").join("main", membership());
    Coordinator earlier = connect(null);

    await().until(() -> earlier.parties("main").size() == 1);
  }

  @Test
  void bothPasswordsOpenARingUntilThePreviousIsLeftOut() {
    lock(connect("old"));
    lock(connect("new", "old"));
    assertThat(List.of(connect("old"), connect("new")))
        .allMatch(it -> it.stored("main").isPresent());

    lock(connect("new"));
    assertThatThrownBy(() -> connect("old").stored("main")).hasMessageContaining("locked");

    lock(connect(null, "new"));
    assertThat(connect(null).replace("main", GROWING)).isTrue();
  }

  @Test
  void aRouterThatJoinsLateLocksTheRingButFollowsNoServerThatWasAddedWhileItWasOpen() {
    Coordinator stranger = connect(null);
    stranger.replace("main", GROWING);
    Membership membership = membership();
    RingRecord record = connect("secret").join("main", membership, Whereabouts.here(true));

    assertThatThrownBy(record.read()::join).hasMessageContaining("127.0.0.1:2");
    assertThat(membership.state()).isEqualTo(FIRST);

    stranger.replace("main", Changes.abort(GROWING));
    record.read().join();
    assertThatThrownBy(() -> stranger.stored("main")).hasMessageContaining("locked");
  }

  private static RingState lock(Coordinator coordinator) {
    return coordinator.lock("main", () -> List.of(FIRST));
  }

  private Coordinator connect(String password, String... others) {
    Coordinator coordinator = Coordinator.connect(zooKeeper.address(), password, List.of(others));
    coordinators.add(coordinator);
    return coordinator;
  }

  private static Membership membership() {
    PoolSettings settings =
        new PoolSettings(
            "main",
            Backend.RINGWAY,
            Placement.DEFAULT,
            SERVERS,
            PoolSettings.Data.CACHE,
            PoolSettings.DEFAULT_TIMEOUT,
            0,
            false,
            false,
            true,
            PoolAccess.OPEN);
    return new Pool(settings, FIRST).membership();
  }
}
