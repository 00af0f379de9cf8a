package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.spy.memcached.MemcachedClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ./ringway up} as a newcomer meets it. */
class UpTest {
  private final LocalCluster cluster = LocalCluster.onFreePorts();

  @TempDir Path folder;

  @Test
  void redisCliAndAMemcachedClientShareOneCacheOverThreeNodes() throws Exception {
    try (RealServer up = cluster.start()) {
      MemcachedClient memcached = cluster.spymemcached();
      try {
        assertThat(redisCli(cluster.respPort(), "set", "greeting", "hello")).isEqualTo("OK");
        assertThat(memcached.get("greeting")).isEqualTo("hello");
        for (int i = 0; i < 30; i++) {
          assertThat(memcached.set("key:" + i, 0, "value " + i).get()).isTrue();
        }
      } finally {
        memcached.shutdown();
      }
      assertThat(redisCli(cluster.respPort(), "mget", "key:0", "key:29"))
          .isEqualTo("value 0\nvalue 29");
      assertThat(
              cluster.nodePorts().stream()
                  .mapToInt(port -> Integer.parseInt(redisCli(port, "dbsize"))))
          .allMatch(keys -> keys > 0 && keys < 31);
      assertThat(up.output()).contains("redis-cli -p " + cluster.respPort(), "" + cluster.data());
      assertNoComplaint(up);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  @EnabledOnOs(LINUX)
  void aSignalLeavesNothingBehind(String signal) {
    ProcessBuilder command = cluster.command();
    // A build that runs as a background job ignores SIGINT, and its children would inherit that.
    command.command().addAll(0, List.of("env", "--default-signal=INT"));
    try (RealServer up = cluster.start(command);
        Wire client = Wire.to(cluster.respPort())) {
      assertThat(client.call("SET", "k", "v")).isEqualTo("+OK\r\n");
      ProcessHandle process = ProcessHandle.of(up.pid()).orElseThrow();
      assertThat(process.info().command().orElseThrow()).endsWith("java");
      assertThat(process.descendants()).isEmpty();

      up.signal(signal);

      await().until(() -> !up.isAlive());
      assertThat(cluster.ports()).noneMatch(Ports::isListening);
      assertNoComplaint(up);
    }
  }

  @Test
  void aPortInUseIsNamedWithItsFlagAndNothingStaysUp() throws IOException {
    try (ServerSocket squatter = occupy(cluster.respPort())) {
      assertRefused(
          cluster.command(),
          1,
          "127.0.0.1:" + cluster.respPort(),
          "another program",
          "--resp-port");
    }
    assertThat(cluster.ports()).noneMatch(Ports::isListening);
  }

  @Test
  void aPortInUseIsNamedWithItsLine() throws IOException {
    String file = file("nodes:\n  a:\n    listen: " + cluster.nodePort());
    try (ServerSocket squatter = occupy(cluster.nodePort())) {
      assertRefused(cluster.up("--config", file), 1, "another program", "ringway.yaml, line 3");
    }
  }

  @Test
  void aWrongLineIsNamedWithItsFix() throws IOException {
    String file = file("nodes:\n  a:\n    listen: " + cluster.nodePort() + "\n    memroy: 1g");
    assertRefused(cluster.up("--config", file), 3, "line 4", "did you mean 'memory'?");
  }

  @Test
  void anUnknownTransportIsRefused() {
    ProcessBuilder up = cluster.command();
    up.environment().put("RINGWAY_JAVA_OPTS", "-Dringway.transport=pigeon");
    assertRefused(up, 1, "pigeon", "epoll");
  }

  @Test
  void moreMemoryThanTheJvmOrTheMachineHasIsRefused() {
    ProcessBuilder smallJvm = cluster.command();
    smallJvm.environment().put("RINGWAY_JAVA_OPTS", "-Xss1m -XX:MaxDirectMemorySize=512m");
    assertRefused(smallJvm, 3, "768 MiB for nodes", "512 MiB", "MaxDirectMemorySize");
    assertRefused(cluster.command("--memory", "1t"), 3, "--memory", "machine or container");
  }

  @Test
  void aFileRunsNodesAndAPoolOnUnixSockets() throws IOException {
    Path socket = folder.resolve("pool.sock");
    String file =
        file(
            """
            nodes: {a: {listen: %s}}
            pools: {p: {memcache_listen: %s, resp_listen: %d, socket_permissions: 0600, servers: [a]}}
            """
                .formatted(folder.resolve("node.sock"), socket, cluster.respPort()));
    try (RealServer up = cluster.start(cluster.up("--config", file));
        Wire memcached = Wire.to(socket);
        Wire redis = Wire.to(cluster.respPort())) {
      assertThat(memcached.ask("set k 0 0 1\r\nv\r\n")).isEqualTo("STORED\r\n");
      assertThat(redis.call("GET", "k")).isEqualTo("$1\r\nv\r\n");
      assertThat(Files.getPosixFilePermissions(socket)).hasSize(2);

      up.signal("TERM");
      await().until(() -> !up.isAlive());
      assertThat(socket).doesNotExist();
    }
  }

  /** On a busy machine, a first probe of the nodes may be late. */
  private static void assertNoComplaint(RealServer up) {
    assertThat(up.output().replaceAll(".*no reply within.*", ""))
        .doesNotContain("WARN", "ERROR", "Exception");
  }

  private static void assertRefused(ProcessBuilder command, int exitCode, String... causeAndFix) {
    Finished run = Finished.run(command);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(causeAndFix).doesNotContain("Exception", "\tat ");
  }

  private static String redisCli(int port, String... command) {
    ProcessBuilder cli =
        new ProcessBuilder(Programs.require("redis-cli").toString(), "-p", "" + port);
    cli.command().addAll(List.of(command));
    return Finished.run(cli).out().strip();
  }

  private static ServerSocket occupy(int port) throws IOException {
    return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
  }

  private String file(String content) throws IOException {
    return Files.writeString(folder.resolve("ringway.yaml"), content).toString();
  }
}
