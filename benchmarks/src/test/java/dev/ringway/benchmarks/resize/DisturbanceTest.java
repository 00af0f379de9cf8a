package dev.ringway.benchmarks.resize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.resize.Disturbance.Schedule;
import dev.ringway.benchmarks.resize.Disturbance.Times;
import dev.ringway.benchmarks.resize.Move.Period;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plants a fault in a real server, and expects the figures to show it. */
class DisturbanceTest {
  private static final int KEYS = 1000;
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final RealServer server = RealServer.redis();
  private final Fleet fleet = new Fleet(Protocol.RESP, List.of(server));

  @BeforeEach
  void fill() throws IOException {
    fleet.fill(server, IntStream.range(0, KEYS));
  }

  @AfterEach
  void stop() {
    fleet.close();
  }

  @Test
  void pauseCountsAgainstEveryRequestThatWasDueButLosesNoHit() throws IOException {
    Disturbance seen =
        during(
            () -> {
              server.pause();
              await().pollDelay(Duration.ofMillis(300)).until(() -> true);
              server.resume();
            });

    assertThat(seen.change().latencyMicrosAt(99)).isGreaterThan(200_000);
    assertThat(seen.steady().hitPercent()).isEqualTo(99);
    assertThat(seen.hitPercentBySecond()).containsOnly(99.0);
    assertThat(seen.drop()).isZero();
  }

  @Test
  void lostKeysAreADropAndAreWrittenAgain() throws IOException {
    Disturbance seen = during(() -> call("FLUSHALL"));

    assertThat(seen.fromChangeOn().hitPercent()).isLessThan(98.9);
    assertThat(seen.fromChangeOn().failures()).isZero();
    assertThat(call("KEYS", "ringway:000000001*"))
        .as("keys that only a refill writes")
        .contains("ringway:");
  }

  @Test
  void refusedWritesCountAsMisses() throws IOException {
    Disturbance seen = during(() -> call("CONFIG", "SET", "maxmemory", "1"));

    assertThat(seen.fromChangeOn().failures()).isGreaterThanOrEqualTo(499);
    assertThat(seen.fromChangeOn().hitPercent()).isBetween(89.0, 98.0);
  }

  @Test
  void requestsFailWhileTheServerIsGone() throws IOException {
    Disturbance seen = during(server::kill);

    assertThat(seen.fromChangeOn().failures()).isGreaterThanOrEqualTo(4999);
    assertThat(seen.drop()).isPositive();
  }

  @Test
  void wrongValueEndsTheRun() {
    String spoilAll =
        "for _, k in ipairs(redis.call('KEYS', '*')) do redis.call('APPEND', k, 'x') end";
    call("EVAL", spoilAll, "0");

    assertThatThrownBy(() -> during(() -> {})).isInstanceOf(BadReplyException.class);
  }

  @Test
  void oneMissingKeyFailsTheCheck() throws IOException {
    fleet.verify(server, IntStream.range(0, KEYS));
    call("DEL", "ringway:000000000007");

    assertThatThrownBy(() -> fleet.verify(server, IntStream.range(0, KEYS)))
        .hasMessage("the resize lost 1 of 1000 keys");
  }

  private Disturbance during(Runnable fault) throws IOException {
    return Disturbance.of(
        server.port(),
        Protocol.RESP,
        KEYS,
        new Schedule(Duration.ZERO, SECOND, SECOND),
        load -> {
          Instant from = Instant.now();
          fault.run();
          Period period = new Period(from, Instant.now());
          return new Times(period, period);
        });
  }

  private String call(String... command) {
    try (Wire wire = Wire.to(server.port())) {
      return wire.call(command);
    }
  }
}
