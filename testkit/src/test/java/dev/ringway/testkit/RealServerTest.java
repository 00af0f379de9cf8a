package dev.ringway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RealServerTest {
  @Test
  void pausedServerAnswersOnlyOnceResumed() {
    try (RealServer server = RealServer.memcached();
        Wire wire = Wire.to(server.port())) {
      server.pause();
      assertThatThrownBy(() -> wire.withTimeout(Duration.ofMillis(100)).ask("get k\r\n"))
          .hasCauseInstanceOf(SocketTimeoutException.class);

      server.resume();
      assertThat(wire.withTimeout(Duration.ofSeconds(10)).readMemcached()).isEqualTo("END\r\n");
    }
  }

  @Test
  void restartedServerIsEmptyOnTheSamePort() {
    try (RealServer server = RealServer.valkey();
        Wire before = Wire.to(server.port())) {
      before.call("SET", "k", "v");

      server.restart();

      assertThat(before.closedByPeer()).isTrue();
      try (Wire after = Wire.to(server.port())) {
        assertThat(after.call("GET", "k")).isEqualTo("$-1\r\n");
      }
    }
  }

  @Test
  void closeEndsEvenAPausedProcess() {
    RealServer server = RealServer.redis();
    server.pause();

    server.close();

    assertThat(ProcessHandle.of(server.pid())).isEmpty();
    assertThat(Ports.isListening(server.port())).isFalse();
  }

  @Test
  void twemproxyForwardsToItsBackend() {
    try (RealServer backend = RealServer.memcached();
        RealServer proxy = RealServer.twemproxy(p -> config(p, backend));
        Wire viaProxy = Wire.to(proxy.port());
        Wire direct = Wire.to(backend.port())) {
      viaProxy.ask("set k 0 0 1\r\nv\r\n");

      assertThat(direct.ask("get k\r\n")).isEqualTo("VALUE k 0 1\r\nv\r\nEND\r\n");
    }
  }

  @Test
  void failedStartShowsWhatTheProgramPrinted() {
    ProcessBuilder command = new ProcessBuilder("sh", "-c", "echo no $((1 + 1)) ways >&2");

    assertThatThrownBy(() -> RealServer.start(command, Ports.free()))
        .hasMessageContaining("no 2 ways");
  }

  @Test
  void finishedProgramLeavesItsCodeAndBothStreams() {
    ProcessBuilder command = new ProcessBuilder("sh", "-c", "cat; echo oops >&2; exit 3");

    assertThat(Finished.run(command, "in")).isEqualTo(new Finished(3, "in", "oops\n"));
  }

  private static String config(int port, RealServer backend) {
    return "pool:\n  listen: 127.0.0.1:%d\n  servers:\n   - %s:1\n"
        .formatted(port, backend.address());
  }
}
