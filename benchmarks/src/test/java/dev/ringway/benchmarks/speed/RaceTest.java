package dev.ringway.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class RaceTest {
  private static final Setup SETUP = new Setup(1000, 100, 64, 1);
  private static final Scenario SCENARIO = new Scenario("small", SETUP, new Shape(2, 1, 4), 90, 2);
  private static final Duration BRIEF = Duration.ofMillis(100);

  private final Stage stage;

  RaceTest() throws IOException {
    stage = new Stage(SETUP, Cores.available());
  }

  @AfterEach
  void closeStage() {
    stage.close();
  }

  @Test
  void reportsMediansAndOnlyThePeersFastestVariant() throws IOException {
    // The warm-up and two heats, then rounds whose order alternates.
    Queue<Integer> speeds = new ArrayDeque<>(List.of(1, 5, 6, 30, 11, 19, 90, 20, 12));
    Options options = CommandLine.populateCommand(new Options(), "--rounds", "3");

    Row row =
        new Race(stage, SCENARIO, scripted(speeds), options)
            .run(List.of(redis("ours", "a")), List.of(redis("peer", "slow"), redis("peer", "fast")))
            .get(0);

    assertThat(row.name()).isEqualTo("small/ours");
    assertThat(row.ours().value()).isEqualTo(30);
    assertThat(row.peers())
        .extracting(Figure::value, figure -> figure.details().get("variant"))
        .containsExactly(tuple(12.0, "fast"));
  }

  @Test
  void aDialectIsComparedWithItsPeersAndWithOurOwnText() throws IOException {
    assertThat(raceInMeta(List.of(redis("peer", "c"))))
        .extracting(Row::name, row -> row.ours().value(), RaceTest::rivals, Row::target)
        .containsExactly(
            tuple("small/meta", 80.0, List.of("peer 40.0"), 1.0),
            tuple("small/meta-vs-text", 80.0, List.of("ringway-text 100.0"), 0.85));
    assertThat(raceInMeta(List.of())).extracting(Row::name).containsExactly("small/meta-vs-text");
  }

  @Test
  void waitingEntrantIsPaused() throws IOException {
    RealServer first = stage.wake(redis("first", "a")).server();
    stage.wake(redis("second", "b"));

    try (Wire wire = Wire.to(first.port())) {
      assertThatThrownBy(() -> wire.withTimeout(BRIEF).call("DBSIZE"))
          .hasCauseInstanceOf(SocketTimeoutException.class);
      stage.wake(redis("first", "a"));
      assertThat(wire.withTimeout(Duration.ofSeconds(10)).readResp()).isEqualTo(":1000\r\n");
    }
  }

  @Test
  void serverThatLostItsItemsGetsNoFigure() throws IOException {
    Subject subject = stage.wake(redis("forgetful", "a"));
    try (Wire wire = Wire.to(subject.target().port())) {
      wire.call("FLUSHALL");
    }
    Scenario onlyReads = new Scenario("reads", SETUP, SCENARIO.shape(), 100, 2);

    assertThatThrownBy(() -> new CheckedDriver().drive(subject, onlyReads, BRIEF))
        .hasMessageContaining("of reads hit, though all items fit");
  }

  @Test
  void valkeyBenchmarkHitsTheItemsThatTheGeneratorWrote() throws IOException {
    Programs.require(ValkeyBenchmark.PROGRAM);
    Subject subject = stage.wake(redis("redis", "a"));

    Sample sample = new ValkeyBenchmark().drive(subject, SCENARIO, BRIEF);

    try (Wire wire = Wire.to(subject.target().port())) {
      String stats = wire.call("INFO", "stats");
      long hits = Long.parseLong(stats.replaceAll("(?s).*keyspace_hits:(\\d+).*", "$1"));
      assertThat(stats).contains("keyspace_misses:0\r\n");
      assertThat(sample.keys()).isPositive().isBetween(hits - 100, hits);
    }
  }

  private List<Row> raceInMeta(List<Entrant> peers) throws IOException {
    // Two warm-ups, and then one round.
    Queue<Integer> speeds = new ArrayDeque<>(List.of(1, 1, 80, 100, 40));
    Lineup lineup =
        new Lineup() {
          @Override
          public List<Entrant> ours(Scenario scenario) {
            return List.of();
          }

          @Override
          public List<Entrant> peers(Scenario scenario) {
            return List.of();
          }

          @Override
          public Optional<Entrant> oursIn(Dialect dialect, Setup setup) {
            return Optional.of(redis("ours", dialect.name()));
          }

          @Override
          public List<Entrant> peersIn(Dialect dialect, Setup setup) {
            return peers;
          }
        };
    Options options = CommandLine.populateCommand(new Options(), "--rounds", "1");
    Race race = new Race(stage, SCENARIO, scripted(speeds), options);
    return new DialectRace(race, lineup, Dialect.META).run();
  }

  private static List<String> rivals(Row row) {
    return row.peers().stream().map(peer -> peer.name() + " " + peer.value()).toList();
  }

  private static Driver scripted(Queue<Integer> speeds) {
    return (subject, scenario, duration) ->
        new Sample(speeds.remove(), BRIEF, Duration.ofSeconds(1), 0, OptionalDouble.empty());
  }

  private static Entrant redis(String name, String variant) {
    Recipe server = new Recipe(variant, none -> RealServer.redis());
    return new Entrant(name, variant, Dialect.RESP, List.of(server), List.of());
  }
}
