package dev.ringway.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.benchmarks.clients.ClientProcess;
import dev.ringway.benchmarks.clients.Library;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Target;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientSuiteTest {
  private static final Setup SETUP = new Setup(8, 100, 64, 1);

  @Test
  void countsTheKeysThatTheServerSawAndGivesNoFigureForAWrongValue() {
    try (RealServer redis = RealServer.redis();
        RealServer client =
            ClientProcess.start(Library.JEDIS, redis, SETUP.keys(), SETUP.valueBytes());
        Wire wire = Wire.to(redis.port())) {
      List<Shape> shapes = List.of(new Shape(2, 1, 1), new Shape(1, 4, 1), new Shape(1, 1, 8));
      for (Shape shape : shapes) {
        wire.call("CONFIG", "RESETSTAT");
        long counted = drive(client, shape).keys();
        String hits = wire.call("INFO", "stats").replaceAll("(?s).*keyspace_hits:(\\d+).*", "$1");
        // The server also saw the lead-in.
        assertThat(counted).isPositive().isLessThan(Long.parseLong(hits));
      }

      wire.call(
          "EVAL",
          "for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('APPEND', key, 'x') end",
          "0");

      for (Shape shape : shapes) {
        assertThatThrownBy(() -> drive(client, shape)).hasMessageContaining("wrong value for ");
      }
    }
  }

  private static Sample drive(RealServer client, Shape shape) {
    Subject subject =
        new Subject(List.of(client), List.of(), new Target(client.port(), Protocol.TEXT));
    return ClientDriver.REMOTE.drive(
        subject, new Scenario("reads", SETUP, shape, 100, 1), Duration.ofMillis(50));
  }
}
