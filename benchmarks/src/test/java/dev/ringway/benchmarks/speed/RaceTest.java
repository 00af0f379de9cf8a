package dev.ringway.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Protocol;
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
    Driver scripted =
        (server, protocol, scenario, duration) ->
            new Sample(speeds.remove(), BRIEF, Duration.ofSeconds(1), 0, OptionalDouble.empty());
    Options options = CommandLine.populateCommand(new Options(), "--rounds", "3");

    Row row =
        new Race(stage, SCENARIO, scripted, options)
            .run(List.of(redis("ours", "a")), List.of(redis("peer", "slow"), redis("peer", "fast")))
            .get(0);

    assertThat(row.name()).isEqualTo("small/ours");
    assertThat(row.ours().value()).isEqualTo(30);
    assertThat(row.peers())
        .extracting(Figure::value, figure -> figure.details().get("variant"))
        .containsExactly(tuple(12.0, "fast"));
  }

  @Test
  void waitingEntrantIsPaused() throws IOException {
    RealServer first = stage.wake(redis("first", "a"));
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
    RealServer server = stage.wake(redis("forgetful", "a"));
    try (Wire wire = Wire.to(server.port())) {
      wire.call("FLUSHALL");
    }
    Scenario onlyReads = new Scenario("reads", SETUP, SCENARIO.shape(), 100, 2);

    assertThatThrownBy(() -> new CheckedDriver().drive(server, Protocol.RESP, onlyReads, BRIEF))
        .hasMessageContaining("of reads hit, though all items fit");
  }

  @Test
  void valkeyBenchmarkHitsTheItemsThatTheGeneratorWrote() throws IOException {
    Programs.require(ValkeyBenchmark.PROGRAM);
    RealServer server = stage.wake(redis("redis", "a"));

    Sample sample = new ValkeyBenchmark().drive(server, Protocol.RESP, SCENARIO, BRIEF);

    try (Wire wire = Wire.to(server.port())) {
      String stats = wire.call("INFO", "stats");
      long hits = Long.parseLong(stats.replaceAll("(?s).*keyspace_hits:(\\d+).*", "$1"));
      assertThat(stats).contains("keyspace_misses:0\r\n");
      assertThat(sample.keys()).isPositive().isBetween(hits - 100, hits);
    }
  }

  private static Entrant redis(String name, String variant) {
    Recipe server = new Recipe(variant, none -> RealServer.redis());
    return new Entrant(name, variant, Protocol.RESP, server, List.of());
  }
}
