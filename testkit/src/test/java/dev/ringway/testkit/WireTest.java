package dev.ringway.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WireTest {
  @Test
  void readsWholeMemcachedRepliesWhateverTheValuesHold() {
    try (RealServer server = RealServer.memcached();
        Wire wire = Wire.to(server.port())) {
      assertThat(wire.ask("set k 0 0 6\r\nEND\r\nÿ\r\n")).isEqualTo("STORED\r\n");
      assertThat(wire.ask("get k\r\n")).isEqualTo("VALUE k 0 6\r\nEND\r\nÿ\r\nEND\r\n");
      assertThat(wire.ask("mg k v\r\n")).isEqualTo("VA 6\r\nEND\r\nÿ\r\n");
      assertThat(wire.ask("stats\r\n")).startsWith("STAT pid " + server.pid()).endsWith("END\r\n");
    }
  }

  @Test
  void readsWholeRespRepliesOverAUnixSocket(@TempDir Path folder) {
    Path socket = folder.resolve("redis.sock");
    String large = "x".repeat(2_000_000);
    try (RealServer server = RealServer.redis("--unixsocket", socket.toString())) {
      Awaitility.await().until(() -> Files.exists(socket));
      try (Wire wire = Wire.to(socket)) {
        wire.call("SET", "k", large);
        assertThat(wire.call("MGET", "none", "k"))
            .isEqualTo("*2\r\n$-1\r\n$2000000\r\n" + large + "\r\n");
        assertThat(wire.call("HELLO", "3")).startsWith("%7\r\n").endsWith("modules\r\n*0\r\n");
      }
    }
  }

  @Test
  void tellsAClosedConnectionFromASilentOne() {
    try (RealServer server = RealServer.memcached();
        Wire wire = Wire.to(server.port())) {
      assertThat(wire.withTimeout(Duration.ofMillis(50)).closedByPeer()).isFalse();

      wire.shutdownOutput();

      assertThat(wire.withTimeout(Duration.ofSeconds(10)).closedByPeer()).isTrue();
    }
  }
}
