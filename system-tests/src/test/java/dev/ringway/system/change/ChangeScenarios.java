package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.system.change.RingStatus.Step;
import dev.ringway.testkit.history.Operation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Planned changes under load, and what may befall the routers and ZooKeeper meanwhile. */
abstract class ChangeScenarios extends Lane {
  private static final Duration LEASE = Duration.ofSeconds(2);

  /** So generous that a busy machine fails no request. */
  private static final String TIMEOUT = "timeout: 10s";

  private static final String APPLIES_ITSELF = "applies-itself";

  private final List<Step> usuallyKillsIn;
  private Cluster withDefaultPlacement;

  ChangeScenarios(ServerKind kind, String foundingDistribution, List<Step> usuallyKillsIn) {
    super(
        kind,
        List.of(TIMEOUT, "hash: md5", "distribution: " + foundingDistribution),
        List.of("--lease", LEASE.toMillis() + "ms"));
    this.usuallyKillsIn = usuallyKillsIn;
  }

  List<Step> stepsToKillIn() {
    return Matrix.choose(Step.values(), usuallyKillsIn);
  }

  List<Step> stepsToAbortIn() {
    return Matrix.choose(new Step[] {Step.PREPARE, Step.GATHER, Step.MOVE}, List.of(Step.MOVE));
  }

  /** Scenarios count on the default placement, which moves no key needlessly. */
  @BeforeEach
  void leaveTheFoundingPlacement(TestInfo test) {
    if (!test.getTags().contains(APPLIES_ITSELF) && cluster() != withDefaultPlacement) {
      applyDefaultPlacement();
    }
  }

  @Test
  @Tag(APPLIES_ITSELF)
  @Scenario
  @Order(1)
  void applyLeavesTheOldPlacement() {
    Trial trial = startClients();

    applyDefaultPlacement();

    trial.judge().assertMany();
  }

  @Test
  @Scenario
  @Order(2)
  void growsFromThreeToFour() {
    String spare = cluster().spare();
    Trial trial = startClients();

    follower().ring("add", spare, "--rate", "" + Resize.BRISK);

    assertThat(cluster().leader().status().step()).isNull();
    trial.judge().assertManyAndOnlyTo(spare);
    assertThat(cluster().members()).hasSize(4);
  }

  @Test
  @Scenario
  @Order(3)
  void shrinks() {
    List<String> before = cluster().members();
    String leaving = before.get(2);
    Trial trial = startClients();

    new Resize(cluster(), false, leaving).begin(cluster().leader());

    trial.judge().assertManyAndOnlyFrom(leaving);
    assertThat(cluster().members()).hasSize(before.size() - 1).doesNotContain(leaving);
  }

  @Scenario(usuallyOn = ServerKind.REDIS_STORE)
  @ParameterizedTest
  @MethodSource("stepsToAbortIn")
  @Order(4)
  void abortGoesBackFrom(Step step) {
    List<String> before = cluster().members();
    Router router = follower();
    Trial trial = startClients();
    Resize resize = Resize.toHoldIn(step, cluster());
    resize.runInto(step, router);
    long epoch = router.status().epoch();

    router.order("abort", "{}");

    RingStatus after = router.await("the abort", status -> status.epoch() > epoch);
    assertThat(after.step()).isEqualTo(step == Step.MOVE ? Step.MOVE : null);
    resize.letGo(step, router);
    trial.judge().assertNone();
    assertThat(cluster().members()).isEqualTo(before);
  }

  @Test
  @Scenario(usuallyOn = ServerKind.REDIS_STORE)
  @Order(5)
  void abortIsRefusedInRelease() {
    Router router = follower();
    Trial trial = startClients();
    Resize resize = Resize.next(cluster());
    resize.runInto(Step.RELEASE, router);

    var refusal = router.post("abort", "{}");

    assertThat(refusal.statusCode()).isEqualTo(409);
    assertThat(refusal.body()).contains("every key has moved");
    resize.assertDone(trial.judge());
  }

  @Scenario
  @ParameterizedTest
  @MethodSource("stepsToKillIn")
  @Order(6)
  void changeOutlivesALeaderKilledIn(Step step) {
    Router leader = cluster().leader();
    Router successor = cluster().otherThan(leader);
    Trial trial = startClients();
    Resize resize = Resize.toHoldIn(step, cluster());
    resize.runInto(step, successor);

    long killed = trial.load().now();
    leader.process().kill();

    assertThat(successor.status().step()).isEqualTo(step);
    successor.await("its election", RingStatus::leadsHere);
    resize.letGo(step, successor);
    successor.await("the end of the change", RingStatus::isCalm);
    trial.excuseOutage(between(killed, trial.load().now()).and(trial::mayHaveMoved));
    leader.restart();
    trial.excuseOutage(through(leader).and(between(killed, trial.load().now())));
    resize.assertDone(trial.judge());
  }

  @Test
  @Scenario(usuallyOn = ServerKind.NODES)
  @Order(7)
  void routerPausedPastItsLeaseServesNoOldValue() {
    Router sleeper = follower();
    Router leader = cluster().otherThan(sleeper);
    Trial trial = startClients();
    Resize resize = Resize.next(cluster());

    long paused = trial.load().now();
    sleeper.process().pause();
    resize.begin(leader);
    leader.await("the end of the change", RingStatus::isCalm);
    trial.load().awaitAnswers(200);
    sleeper.process().resume();

    cluster().awaitCalm();
    trial.excuseOutage(through(sleeper).and(between(paused, trial.load().now())));
    resize.assertDone(trial.judge());
  }

  @Test
  @Scenario(usuallyOn = ServerKind.NODES)
  @Order(8)
  void leaderPausedInMoveBringsNothingBack() {
    Router sleeper = cluster().leader();
    Router successor = cluster().otherThan(sleeper);
    Trial trial = startClients();
    Resize resize = Resize.next(cluster());
    resize.runInto(Step.MOVE, successor);

    long paused = trial.load().now();
    sleeper.process().pause();
    assertThat(successor.status().step()).isEqualTo(Step.MOVE);
    successor.await("its election", RingStatus::leadsHere);
    resize.letGo(Step.MOVE, successor);
    successor.await("the end of the change", RingStatus::isCalm);
    trial.load().awaitAnswers(200);
    sleeper.process().resume();

    cluster().awaitCalm();
    trial.excuseOutage(
        between(paused, trial.load().now()).and(through(sleeper).or(trial::mayHaveMoved)));
    resize.assertDone(trial.judge());
  }

  @Test
  @Scenario(usuallyOn = ServerKind.NODES)
  @Order(9)
  void trafficGoesOnWithoutZooKeeper() {
    Trial trial = startClients();

    cluster().zooKeeper().kill();
    for (Router router : cluster().routers()) {
      router.await("that ZooKeeper is gone", status -> !status.coordinatorAnswers());
    }
    long gone = trial.load().now();
    Patience.await("several leases to pass")
        .until(() -> trial.load().now() - gone > LEASE.multipliedBy(3).toNanos());
    cluster().zooKeeper().restart();

    trial.judge().assertNone();
  }

  @Test
  @Scenario(usuallyOn = ServerKind.MEMCACHED)
  @Order(10)
  void routerWithAFixedListFollowsTheMarkers() {
    Router fixed = cluster().startRouter("fixed-list", List.of());
    Router leader = cluster().leader();
    Trial trial = startClients(List.of(fixed, leader));
    Resize resize = Resize.next(cluster());

    resize.begin(leader);

    resize.assertDone(trial.judge());
    fixed.process().kill();
  }

  @Test
  @Scenario(usuallyOn = ServerKind.NODES)
  @Order(11)
  void reweights() {
    String heavier = cluster().members().get(0);
    Router router = follower();
    Trial trial = startClients();

    router.order("weight", "{\"server\":\"%s\",\"weight\":3,\"rate\":200}".formatted(heavier));

    router.await("the change", status -> status.step() != null);
    trial.judge().assertManyAndOnlyTo(heavier);
  }

  /** The routers' files still name the servers and the placement that founded the ring. */
  @Test
  @Scenario(usuallyOn = ServerKind.REDIS_STORE)
  @Order(12)
  void restartWithTheOldFileUsesTheStoredRing() {
    Trial trial = startClients();

    long killed = trial.load().now();
    cluster().routers().forEach(router -> router.process().kill());
    cluster().zooKeeper().restart();
    for (Router router : cluster().routers()) {
      assertThat(router.restart()).containsIgnoringCase("stored ring");
    }

    cluster().awaitCalm();
    trial.excuseOutage(between(killed, trial.load().now()));
    trial.judge().assertNone();
  }

  private void applyDefaultPlacement() {
    Cluster cluster = cluster();
    Router router = cluster.routers().get(0);
    Path file = router.writeConfig("-new", cluster.settings(List.of(TIMEOUT), cluster.members()));
    router.ring("apply", file.toString(), "--rate", "300");
    cluster.awaitCalm();
    withDefaultPlacement = cluster;
  }

  private Router follower() {
    return cluster().otherThan(cluster().leader());
  }

  private static Predicate<Operation> between(long from, long to) {
    return operation -> operation.end() >= from && operation.start() <= to;
  }

  private static Predicate<Operation> through(Router router) {
    return operation -> router.has(operation.door());
  }
}
