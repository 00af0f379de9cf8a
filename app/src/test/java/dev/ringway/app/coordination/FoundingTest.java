package dev.ringway.app.coordination;

import static dev.ringway.app.admin.ScriptedRing.SERVERS;
import static dev.ringway.app.admin.ScriptedRing.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.app.admin.ScriptedRing;
import dev.ringway.cluster.Coordinator;
import dev.ringway.pool.PoolSettings.Data;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Address;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which ring a pool starts with, on the embedded ZooKeeper. */
class FoundingTest {
  private static final List<Server> OTHERS = List.of(server("x", 11), server("y", 12));

  @TempDir Path folder;

  private final List<String> notes = new ArrayList<>();
  private EmbeddedZooKeeper zooKeeper;
  private Coordinator coordinator;
  private RingState marked;
  private String ensemble;
  private boolean takeOver;
  private String password;

  @BeforeEach
  void start() {
    zooKeeper = EmbeddedZooKeeper.start(folder, null);
    coordinator =
        Coordinator.connect(
            zooKeeper.address().toString(), password, List.of(zooKeeper.ownersPassword()));
  }

  @AfterEach
  void stop() {
    coordinator.close();
    zooKeeper.close();
  }

  @Test
  void aRingAndZooKeepersPortOutlastARestart() {
    RingState first = ring(SERVERS, Data.CACHE);
    assertThat(first.cluster().id()).matches("[a-z0-9]{8}");
    assertThat(first.cluster().lease()).isEqualTo(Duration.ofSeconds(7));
    Address.Tcp before = zooKeeper.address();
    stop();
    start();
    assertThat(zooKeeper.address()).isEqualTo(before);
    assertThat(ring(SERVERS, Data.CACHE)).isEqualTo(first);
    assertThat(notes).isEmpty();
  }

  @Test
  void oldLogsAreDeletedAndTheRingIsNot() {
    RingState state = null;
    for (int run = 0; run < 7; run++) {
      state = ring(SERVERS, run % 2 == 0 ? Data.CACHE : Data.STORE);
      stop();
      start();
    }
    await()
        .untilAsserted(
            () ->
                assertThat(folder.resolve("zookeeper/version-2").toFile().list())
                    .hasSizeLessThan(9));
    stop();
    start();
    assertThat(state.epoch()).isEqualTo(7);
    assertThat(coordinator.stored("main")).contains(state);
  }

  @Test
  void zooKeeperMovesIfItsPortWasTakenMeanwhile() throws Exception {
    RingState first = ring(SERVERS, Data.CACHE);
    stop();
    try (var squatter =
        new ServerSocket(zooKeeper.address().port(), 1, InetAddress.getLoopbackAddress())) {
      start();
      assertThat(ring(SERVERS, Data.CACHE)).isEqualTo(first);
    }
  }

  @Test
  void theStoredRingWinsOverItsOldListEvenWithEveryServerReplaced() {
    RingState first = ring(SERVERS, Data.CACHE);
    Members others = new Members(Placement.DEFAULT, OTHERS, Set.of());
    RingState replaced = new RingState(first.cluster(), 2, others, null, null, Set.of());
    coordinator.replace("main", replaced);

    assertThat(ring(SERVERS, Data.CACHE)).isEqualTo(replaced);
    assertThat(notes).singleElement().asString().contains("stored ring", "ring apply");
  }

  @Test
  void onlyAnEmbeddedZooKeeperStartsAnewForOtherServers() {
    RingState first = ring(SERVERS, Data.CACHE);
    ensemble = "given";
    assertThat(ring(OTHERS, Data.CACHE)).isEqualTo(first);

    ensemble = null;
    RingState anew = ring(OTHERS, Data.CACHE);
    assertThat(anew.servers()).isEqualTo(OTHERS);
    assertThat(anew.cluster().id()).isNotEqualTo(first.cluster().id());
    assertThat(notes).last().asString().contains("new ring", "backup");
  }

  @Test
  void markedServersAreRefusedUnlessTakenOverWithTheirChange() {
    marked = Changes.add(ScriptedRing.CALM, server("d", 4));
    assertThatThrownBy(() -> ring(SERVERS, Data.CACHE))
        .hasMessageContainingAll("--take-over", "first stop");
    assertThat(coordinator.stored("main")).isEmpty();

    takeOver = true;
    RingState taken = ring(SERVERS, Data.CACHE);
    assertThat(taken.epoch()).isGreaterThan(marked.epoch() + 100);
    assertThat(taken).usingRecursiveComparison().ignoringFields("epoch").isEqualTo(marked);
    assertThat(ring(SERVERS, Data.CACHE)).isEqualTo(taken);
  }

  @Test
  void aZooKeeperFromABackupCatchesUpByTakingOver() {
    marked = Changes.remove(ring(SERVERS, Data.CACHE), "a");
    takeOver = true;
    assertThat(ring(SERVERS, Data.CACHE).change()).isEqualTo(marked.change());
  }

  @Test
  void theConfiguredKindOfDataTakesEffectUnlessTheRingIsChanging() {
    RingState store = ring(SERVERS, Data.STORE);
    RingState cache = ring(SERVERS, Data.CACHE);
    assertThat(cache.cluster().isStore()).isFalse();
    assertThat(cache.cluster().id()).isEqualTo(store.cluster().id());
    assertThat(coordinator.stored("main")).contains(cache);
    assertThat(notes).singleElement().asString().contains("now a cache");

    coordinator.replace("main", Changes.remove(cache, "a"));
    assertThat(ring(SERVERS, Data.STORE).cluster().isStore()).isFalse();
    assertThat(notes).last().asString().contains("cannot become a store");
  }

  private void restartWith(String newPassword) {
    stop();
    password = newPassword;
    start();
  }

  private Optional<RingState> storedFor(String given) {
    try (Coordinator other =
        Coordinator.connect(zooKeeper.address().toString(), given, List.of())) {
      return other.stored("main");
    }
  }

  @Test
  void theEmbeddedRingTakesANewPasswordOrNoneWithoutTheOld() {
    restartWith("old");
    RingState first = ring(SERVERS, Data.CACHE);
    assertThatThrownBy(() -> storedFor(null)).hasMessageContaining("locked");

    restartWith("new");
    assertThat(ring(SERVERS, Data.CACHE)).isEqualTo(first);
    assertThat(storedFor("new")).contains(first);
    assertThatThrownBy(() -> storedFor("old")).hasMessageContaining("locked");

    restartWith(null);
    ring(SERVERS, Data.CACHE);
    assertThat(storedFor(null)).contains(first);
  }

  @Test
  void anOpenRingWithAnUnlistedServerIsLockedOnlyIfTheMarkersOrTheOperatorVouchForIt() {
    RingState open = ring(SERVERS, Data.CACHE);
    List<Server> listed = SERVERS.subList(0, 2);
    restartWith("first");
    assertThatThrownBy(() -> ring(listed, Data.CACHE))
        .hasMessageContainingAll("127.0.0.1:3", "--take-over");
    marked = open;
    assertThat(ring(listed, Data.CACHE)).isEqualTo(open);

    marked = null;
    assertThat(ring(listed, Data.CACHE)).isEqualTo(open);
    restartWith("second");
    takeOver = true;
    assertThat(ring(listed, Data.CACHE)).isEqualTo(open);
  }

  private RingState ring(List<Server> servers, Data data) {
    CoordinationSettings settings =
        new CoordinationSettings(
            ensemble,
            folder,
            null,
            Address.loopback(0),
            Duration.ofSeconds(7),
            takeOver,
            List.of());
    return new Founding(
            coordinator,
            settings,
            ScriptedRing.pool("main", servers, data),
            () -> Optional.ofNullable(marked),
            notes::add)
        .ring();
  }
}
