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
import dev.ringway.ring.change.Leader;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.testkit.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class CoordinatorTest {
  private static final String POOL = "/ringway/pool-main";
  private static final List<Server> SERVERS = List.of(server("a"));
  private static final RingState FIRST = first("one");
  private static final RingState SECOND = Changes.add(FIRST, server("b"));
  private static final RingState THIRD = Changes.abort(SECOND);

  private final List<Coordinator> coordinators = new CopyOnWriteArrayList<>();
  private TestZooKeeper zooKeeper;

  private record Party(Coordinator coordinator, Membership membership, RingRecord record) {
    boolean hasLease() {
      return membership.lease().holdsAt(System.nanoTime());
    }
  }

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    zooKeeper = new TestZooKeeper(folder);
  }

  @AfterEach
  void stop() throws Exception {
    coordinators.parallelStream().forEach(Coordinator::close);
    zooKeeper.close();
  }

  @Test
  void theFirstToFoundARingWinsWhateverThePoolIsCalled() {
    Coordinator coordinator = connect("/not/there");
    List<String> names = List.of("main", "..", "a/b", "a%2Fb", "zoë \n\u0001");
    for (String name : names) {
      assertThat(coordinator.stored(name)).isEmpty();
      assertThat(coordinator.found(name, FIRST)).isEqualTo(FIRST);
      assertThat(coordinator.found(name, first("two"))).isEqualTo(FIRST);
    }
    assertThat(zooKeeper.children("/not/there/ringway")).hasSameSizeAs(names);
  }

  @Test
  void aRingAboveZooKeepersLimitIsRefusedAndNotTakenForAnOutage() {
    List<Server> many =
        IntStream.range(0, 4000)
            .mapToObj(i -> new Server("h".repeat(140) + i, 1, 1, "n".repeat(140) + i))
            .toList();
    RingState change = Changes.apply(FIRST, Placement.DEFAULT, many);
    RingState large = RingState.first(FIRST.cluster(), Ring.of(Placement.DEFAULT, many));
    Coordinator coordinator = connect("");
    coordinator.found("main", FIRST);

    assertThatThrownBy(() -> coordinator.replace("main", change)).hasMessageContaining("shorter");
    assertThatThrownBy(() -> coordinator.found("other", large)).hasMessageContaining("shorter");
  }

  @Test
  void foundingAnewKeepsTheOldState() {
    Coordinator coordinator = connect("");
    coordinator.found("main", FIRST);
    coordinator.replace("main", SECOND);
    assertThat(coordinator.first("main")).contains(FIRST);
    assertThat(coordinator.foundAnew("main", FIRST, first("two"))).isEqualTo(SECOND);

    assertThat(coordinator.foundAnew("main", SECOND, first("two"))).isEqualTo(first("two"));
    assertThat(coordinator.first("main")).contains(first("two"));
    assertThat(zooKeeper.children(POOL))
        .filteredOn(name -> name.startsWith("backup-"))
        .map(name -> StateFormat.read(zooKeeper.read(POOL + "/" + name)))
        .containsExactly(SECOND);
  }

  @Test
  void aStateThatCannotBeReadIsExplainedAndNeverOverwritten() throws Exception {
    Party party = join();
    for (String text : List.of("ringway-ring 2\n", "ringway-ring 1\nrubbish")) {
      zooKeeper.write(POOL + "/state", text);
      assertThatThrownBy(() -> party.coordinator.found("main", FIRST))
          .isInstanceOf(CoordinatorException.class)
          .hasMessageContaining(text.contains("2") ? "format 2" : "damaged");
      assertThatThrownBy(party.record.replace(SECOND)::join)
          .hasCauseInstanceOf(CoordinatorException.class);
      assertThat(zooKeeper.read(POOL + "/state")).isEqualTo(text);
    }
  }

  /** As when it wakes from a pause, in which its session has expired. */
  @Test
  void aLeaderThatHasYetToHearOfItsDefeatCannotTakeTheLeadBack() throws Exception {
    Party former = join();
    former.record.standForElection();
    await().until(former.record::isElected);
    String seat = zooKeeper.children(POOL + "/election").iterator().next();
    Party successor = join();
    successor.record.standForElection();
    zooKeeper.delete(POOL + "/election/" + seat);
    await().until(successor.record::isElected);

    assertThat(former.record.replace(ledBy("former")).join()).isFalse();
    assertThat(former.record.isElected()).isFalse();
    assertThat(successor.record.replace(ledBy("successor")).join()).isTrue();
    successor.coordinator.close();
    await().until(former.record::isElected);
  }

  private static RingState ledBy(String name) {
    return new Leader(name, false, Duration.ZERO, () -> 0).decide(FIRST, 0, Set.of()).publish();
  }

  @Test
  void oneOfTwoWritesOfAnEpochWinsAndEveryPartyLearnsIt() {
    Party one = join();
    Party other = join();
    Party bystander = join();
    assertThat(one.record.replace(THIRD).join()).isFalse();
    RingState rival = Changes.add(FIRST, server("c"));
    CompletableFuture<Boolean> mine = one.record.replace(SECOND);
    CompletableFuture<Boolean> theirs = other.record.replace(rival);

    assertThat(mine.join()).isNotEqualTo(theirs.join());
    RingState winner = mine.join() ? SECOND : rival;
    assertThat(one.membership.state()).isEqualTo(other.membership.state()).isEqualTo(winner);
    until(() -> bystander.membership.state().equals(winner));
    until(() -> one.record.parties() == 3 && one.record.lowestAcknowledged() == 2);
  }

  @Test
  void aWriteWhoseReplyIsLostCountsEvenIfAnotherHasFollowedIt() {
    Party party = join();
    Coordinator other = connect("");
    other.stored("main");
    CompletableFuture<Void> cut = new CompletableFuture<>();
    CompletableFuture<Boolean> followed = cut.thenApplyAsync(done -> other.replace("main", THIRD));
    zooKeeper.loseNextReplyToAStateWrite(() -> cut.complete(null));

    assertThat(party.record.replace(SECOND).join()).isTrue();
    assertThat(followed.join()).isTrue();
  }

  @Test
  void aLeaderThatClosesIsReplacedAndUnregistered() {
    Party leader = join();
    leader.record.standForElection();
    until(leader.record::isElected);
    Party heir = join();
    heir.record.standForElection();
    until(() -> zooKeeper.children(POOL + "/election").size() == 2);
    assertThat(heir.record.isElected()).isFalse();
    assertThat(heir.coordinator.parties("main")).hasSize(2).containsOnly(Whereabouts.here(false));

    leader.coordinator.close();

    assertThat(leader.record.isElected()).isFalse();
    assertThat(zooKeeper.children(POOL + "/parties")).hasSize(1);
    until(heir.record::isElected);
  }

  @Test
  void rateAndProgressReachTheOtherParties() {
    Party leader = join();
    Party other = join();
    assertThat(other.record.rate()).isEqualTo(RingRecord.DEFAULT_RATE);
    assertThat(other.record.progress()).isEqualTo(Progress.NONE);
    Progress stuck = new Progress(4, 10, 20, 5, "zoë is 100% full\n");

    leader.record.setRate(RingRecord.NO_RATE_LIMIT).join();
    leader.record.publish(stuck);
    until(() -> other.record.rate() == 0 && other.record.progress().equals(stuck));

    leader.record.publish(Progress.NONE);
    until(() -> other.record.progress().equals(Progress.NONE));
  }

  @Test
  void aPartyRegistersAndStandsAgainAfterItsSessionExpires() {
    Party party = join();
    party.record.standForElection();
    until(party.record::isElected);
    var before = zooKeeper.children(POOL + "/parties");

    zooKeeper.expireSessions();

    until(() -> !before.containsAll(zooKeeper.children(POOL + "/parties")));
    assertThat(connect("").replace("main", SECOND)).isTrue();
    until(() -> party.record.isElected() && party.record.lowestAcknowledged() == 2);
    assertThat(zooKeeper.children(POOL + "/election")).hasSize(1);
  }

  @Test
  void anOutageEndsLeasesAndLeadershipUntilZooKeeperIsBack() throws Exception {
    List<Party> parties = List.of(join(), join());
    parties.forEach(party -> party.record.standForElection());
    until(() -> leaders(parties) == 1);
    Party party = parties.get(0);

    zooKeeper.close();
    until(() -> leaders(parties) == 0 && !party.hasLease() && !party.record.isConnected());
    assertThat(party.record.lowestAcknowledged()).isZero();
    CompletableFuture<Boolean> unheard = party.record.replace(SECOND);
    assertThatThrownBy(() -> party.coordinator.stored("main"))
        .hasMessageContainingAll(zooKeeper.address(), "does not answer");
    assertThatThrownBy(unheard::join).hasCauseInstanceOf(CoordinatorException.class);

    zooKeeper.start();
    until(() -> party.hasLease() && leaders(parties) == 1 && party.record.parties() == 2);
    assertThat(party.record.replace(SECOND).join()).isTrue();
    until(() -> party.record.lowestAcknowledged() == 2 && leaders(parties) == 1);
  }

  @Test
  void anEnsembleThatComesBackEmptyRenewsNothingUntilTheRingIsBack() throws Exception {
    Party party = join();
    party.record.standForElection();
    zooKeeper.close();
    until(() -> !party.hasLease());
    zooKeeper.startEmpty();
    until(party.record::isConnected);

    assertThatThrownBy(party.record.read()::join).hasMessageContaining("--take-over");
    assertThat(party.hasLease()).isFalse();

    connect("").found("main", THIRD);
    until(() -> party.record.isElected() && party.record.lowestAcknowledged() == 3);
    assertThat(party.hasLease()).isTrue();
  }

  @Test
  void aRingThatIsOlderOrForeignGivesNoLeaseAndNoLeadership() throws Exception {
    Party party = join();
    party.record.standForElection();
    party.record.replace(SECOND).join();
    until(party.record::isElected);

    zooKeeper.write(POOL + "/state", StateFormat.write(FIRST));
    assertThatThrownBy(party.record.read()::join).hasMessageContaining("older ring");
    until(() -> !party.hasLease() && !party.record.isElected());

    zooKeeper.write(POOL + "/state", StateFormat.write(first("two")));
    assertThatThrownBy(party.record.read()::join).hasMessageContaining("two");
    assertThat(party.hasLease()).isFalse();
  }

  private Coordinator connect(String chroot) {
    Coordinator coordinator = Coordinator.connect(zooKeeper.address() + chroot);
    coordinators.add(coordinator);
    return coordinator;
  }

  private Party join() {
    Coordinator coordinator = connect("");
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
    Membership membership = new Pool(settings, coordinator.found("main", FIRST)).membership();
    Party party = new Party(coordinator, membership, coordinator.join("main", membership));
    until(party::hasLease);
    return party;
  }

  private static long leaders(List<Party> parties) {
    return parties.stream().filter(party -> party.record.isElected()).count();
  }

  private static RingState first(String id) {
    return RingState.first(
        new Cluster(id, false, Duration.ofMillis(500)), Ring.of(Placement.DEFAULT, SERVERS));
  }

  private static Server server(String name) {
    return new Server("127.0.0.1", Ports.free(), 1, name);
  }

  private static void until(Callable<Boolean> condition) {
    await()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30))
        .until(condition);
  }
}
