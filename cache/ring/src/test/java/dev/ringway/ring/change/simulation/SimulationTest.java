package dev.ringway.ring.change.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.change.RingState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code -Dringway.scenario=NAME -Dringway.seed=N} replays one run and prints all that happens in
 * it. {@code -Dringway.seeds=N} runs that many of each scenario.
 */
class SimulationTest {
  private static final int FACTOR = Boolean.getBoolean("ringway.fullMatrix") ? 4 : 1;
  private static final Long REPLAY = Long.getLong("ringway.seed");
  private static final String ONLY_SCENARIO = System.getProperty("ringway.scenario");

  @ParameterizedTest
  @CsvSource({"PLANNED, 75", "COORDINATOR_STOPS, 50", "CACHE, 250", "STORE, 250", "RESTARTS, 50"})
  void thePromisesHold(Simulation.Scenario scenario, int seeds) {
    if (ONLY_SCENARIO == null || ONLY_SCENARIO.equals(scenario.name())) {
      LongStream range =
          REPLAY != null
              ? LongStream.of(REPLAY)
              : LongStream.rangeClosed(1, Integer.getInteger("ringway.seeds", FACTOR * seeds));
      range.parallel().forEach(seed -> runOrExplain(scenario, seed));
    }
  }

  /** Some bugs show in one run of a thousand, so their search starts near such a run. */
  @ParameterizedTest
  @CsvSource({
    "SKIP_GATHER, PLANNED, 1",
    "ABORT_AS_PLAIN_REVERSE, PLANNED, 1",
    "PARTY_DOES_NOT_DRAIN, PLANNED, 1",
    "PARTY_REHASHES, CACHE, 1",
    "LEFTOVERS_STAY, CACHE, 1",
    "REPLY_CHECKED_AGAINST_NEWEST_LEASE, CACHE, 950",
    "SUCCESSOR_DOES_NOT_OUTWAIT, STORE, 300",
    "SUCCESSOR_LEAVES_OLD_CONNECTIONS, STORE, 200",
    "ACKNOWLEDGEMENTS_SETTLE, STORE, 550",
    "NO_CUT_OFF, STORE, 600",
    "TASK_OVERTAKES_JOBS, STORE, 250",
    "ANY_SNAPSHOT_IS_ADMITTED, RESTARTS, 1"
  })
  void aPlantedBugCorruptsData(Bug bug, Simulation.Scenario scenario, long firstSeed) {
    assertThat(
            LongStream.range(firstSeed, firstSeed + 10_000)
                .filter(seed -> corrupts(bug, scenario, seed))
                .findFirst())
        .isPresent();
  }

  @Test
  void aSeedAlwaysRunsTheSameWay() {
    assertThat(trace(7)).isEqualTo(trace(7)).isNotEqualTo(trace(8));
  }

  @Test
  void snapshotsAreAdmittedInMostRunsWithRestarts() {
    int admitting = 0;
    for (long seed = 1; seed <= 20; seed++) {
      World world = new World(seed, Bug.NONE, null);
      new Simulation(Simulation.Scenario.RESTARTS, world).run();
      admitting += world.restarts.values().stream().anyMatch(node -> node.admissions() > 0) ? 1 : 0;
    }
    assertThat(admitting).isGreaterThan(10);
  }

  @Test
  void everyTransitionIsReachedInEveryStep() {
    Set<String> reached = new TreeSet<>();
    for (long seed = 1; seed <= 300; seed++) {
      Simulation run = new Simulation(Simulation.Scenario.CACHE, new World(seed, Bug.NONE, null));
      run.run();
      List<RingState> epochs = run.coordinator.epochs;
      for (int i = 1; i < epochs.size(); i++) {
        reached.add(transition(epochs.get(i - 1), epochs.get(i)) + " " + epochs.get(i - 1).step());
      }
    }
    for (String step : List.of("null", "PREPARE", "GATHER", "MOVE", "RELEASE")) {
      assertThat(reached).contains("leader " + step, "fence " + step, "out " + step);
    }
    assertThat(reached)
        .contains("abort PREPARE", "abort GATHER", "abort MOVE", "lift null", "lift MOVE");
  }

  private static String transition(RingState before, RingState after) {
    if (!Objects.equals(before.leader(), after.leader())) {
      return "leader";
    }
    if (after.fenced().size() != before.fenced().size()) {
      boolean isSame = before.members().equals(after.members());
      boolean isLifted = isSame && Objects.equals(before.change(), after.change());
      return after.fenced().size() > before.fenced().size() ? "fence" : isLifted ? "lift" : "out";
    }
    return before.step() == null || after.destination().equals(before.destination())
        ? "step"
        : "abort";
  }

  private static void runOrExplain(Simulation.Scenario scenario, long seed) {
    try {
      new Simulation(
              scenario, new World(seed, Bug.NONE, REPLAY == null ? null : System.out::println))
          .run();
    } catch (BrokenPromise | RuntimeException e) {
      throw new AssertionError(
          ("%s. Replay it: mvn test -pl cache/ring -Dtest='SimulationTest#thePromisesHold'"
                  + " -Dringway.scenario=%s -Dringway.seed=%d")
              .formatted(e.getMessage(), scenario, seed),
          e);
    }
  }

  /** A failed request or a change that is stuck does not count. */
  private static boolean corrupts(Bug bug, Simulation.Scenario scenario, long seed) {
    try {
      new Simulation(scenario, new World(seed, bug, null)).run();
      return false;
    } catch (BrokenPromise e) {
      return e.getMessage().matches("(old value|lost key|wrong count).*");
    }
  }

  private static List<String> trace(long seed) {
    List<String> lines = new ArrayList<>();
    new Simulation(Simulation.Scenario.CACHE, new World(seed, Bug.NONE, lines::add)).run();
    return lines;
  }
}
