package dev.ringway.testkit.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Door.Protocol;
import dev.ringway.testkit.history.Violation.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
  private static final String EJECTING_POOL =
      """
      pool:
        listen: 127.0.0.1:%d
        hash: md5
        timeout: 250
        auto_eject_hosts: true
        server_failure_limit: 1
        server_retry_timeout: 600000
        servers:
          - %s:1 a
          - %s:1 b
      """;

  @ParameterizedTest
  @CsvSource({"MEMCACHED, 0", "RESP, 0", "RESP3, 3"})
  void singleServerKeepsEveryPromise(Protocol protocol, int database) {
    try (RealServer server =
            protocol == Protocol.MEMCACHED ? RealServer.memcached() : RealServer.redis();
        Load load = Load.seed(twice(new Door(protocol, server.port(), database)), 1)) {
      Door door = new Door(protocol, server.port(), database);
      load.start();
      load.awaitAnswers(1000);
      load.finish();
      load.readExpiry(door, load.keysOn(door));

      assertThat(load.verdict().violations()).isEmpty();
      assertThat(load.history())
          .extracting(each -> each.outcome().getClass().getSimpleName())
          .contains("Done", "Absent", "Refused", "Found", "Counted");
      assertThat(load.keysOn(new Door(protocol, server.port())).isEmpty()).isEqualTo(database != 0);
      load.deleteKeys();
      assertThat(load.keysOn(door)).isEmpty();
    }
  }

  @Test
  void twemproxyServesOldValuesFromAServerThatItHadEjected() {
    try (RealServer steady = RealServer.memcached();
        RealServer paused = RealServer.memcached();
        RealServer proxy =
            RealServer.twemproxy(
                port -> EJECTING_POOL.formatted(port, steady.address(), paused.address()));
        Load load = Load.seed(twice(Door.memcached(proxy.port())), 2)) {
      paused.pause();
      load.start();
      load.awaitAnswers(1000);
      paused.resume();
      // That takes the server back, as the end of the retry timeout would.
      proxy.restart();
      load.finish();

      Verdict verdict = load.verdict();
      assertThat(verdict.count(Kind.OLD_VALUE)).as("%s", verdict).isPositive();
      assertThat(verdict.count(Kind.LOST_KEY)).isPositive();
      assertThat(verdict.count(Kind.WRONG_COUNT) + verdict.count(Kind.WRONG_ADD)).isPositive();
      assertThat(verdict.count(Kind.FOREIGN_VALUE)).isZero();
    }
  }

  private static List<Door> twice(Door door) {
    return List.of(door, door);
  }
}
