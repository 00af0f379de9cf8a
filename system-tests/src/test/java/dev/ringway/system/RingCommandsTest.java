package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Marker;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Changing a ring from the command line, and what a restart makes of it. */
class RingCommandsTest {
  private static final int KEYS = 400;

  private final LocalCluster cluster = LocalCluster.onFreePorts();

  @TempDir Path folder;

  @Test
  void upGrowsByANodeAndKeepsItsRingOverARestartWithoutThatNode() {
    try (RealServer node = Launcher.node("--memory", "16m");
        RealServer up = cluster.start(cluster.command("--lease", "1s"))) {
      fill();
      assertThat(asGettingStartedSays("plan", node))
          .contains("node-1", "of 400 keys", "Nothing was changed");
      assertThat(asGettingStartedSays("add", node)).contains("complete");
      assertAllKeysAreThere();
      assertThat(succeed("status", "--json")).contains("\"sizing\":{\"state\":\"learning\"");
      assertThat(asGettingStartedSays("status", node))
          .contains("Hit rate: 100.0% in the last minute", "Memory for 99%: not known yet")
          .containsPattern("node-4 +" + node.address() + " +1 +2\\d\\.\\d% +answering +in");
      assertRefused(ring("add", node.address()), 5, "already in the ring");

      node.kill();
      up.restart();

      until(() -> up.output().contains("(4 servers)"));
      assertThat(up.output()).contains("uses the stored ring").doesNotContain("Exception");
    }
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void anAbortFromAnotherTerminalFailsTheWaitingCommandAndLosesNoKey() {
    try (RealServer up = cluster.start(cluster.command("--lease", "1s"))) {
      fill();
      var removing = Background.start(() -> inAScript("remove node-2 --rate 1"));
      until(() -> succeed("status", "--json").contains("\"step\":\"move\""));
      assertFailure(inAScript("weight node-1 2"), 5, "another change");
      assertThat(succeed("abort", "--json")).hasLineCount(1).contains("\"state\":\"complete\"");
      assertFailure(removing.join(), 6, "\"kind\":\"aborted\"");
      assertThat(removing.join().err()).contains("The change has begun");
      assertThat(succeed("status")).contains("node-2", "none under way");
      assertAllKeysAreThere();
    }
  }

  @Test
  void aLostDataDirectoryIsRecoveredFromTheServersOnlyOnRequest() throws IOException {
    try (RealServer memcached = RealServer.memcached()) {
      String pool = "pools: {p: {backend: memcached, memcache_listen: %d, servers: ['%s']}}";
      Path file = folder.resolve("ringway.yaml");
      Files.writeString(file, pool.formatted(cluster.memcachePort(), memcached.address()));
      try (RealServer first = RealServer.start(router(file, "one"), cluster.adminPort());
          Wire server = Wire.to(memcached.port())) {
        until(() -> server.ask("mg " + Marker.KEY + "\r\n").startsWith("HD"));
        assertRefused(Finished.run(router(file, "one")), 1, "another Ringway process");
      }

      assertRefused(Finished.run(router(file, "two")), 3, "--take-over");

      try (RealServer heir =
              RealServer.start(router(file, "two", "--take-over"), cluster.adminPort());
          Wire client = Wire.to(cluster.memcachePort())) {
        assertThat(client.ask("set k 0 0 1\r\nv\r\n")).isEqualTo("STORED\r\n");
        assertThat(succeed("status", "--json")).containsPattern("\"epoch\":10\\d\\d,");
      }
    }
  }

  private ProcessBuilder router(Path file, String data, String... more) {
    ProcessBuilder router =
        Launcher.command(
            "router",
            "--config",
            "" + file,
            "--zookeeper",
            "embedded",
            "--data-dir",
            "" + folder.resolve(data),
            "--admin-port",
            "" + cluster.adminPort());
    router.command().addAll(List.of(more));
    return router;
  }

  private void fill() {
    try (Wire client = Wire.to(cluster.respPort())) {
      for (int i = 0; i < KEYS; i++) {
        assertThat(client.call("SET", "key:" + i, "v")).isEqualTo("+OK\r\n");
      }
    }
  }

  private void assertAllKeysAreThere() {
    try (Wire client = Wire.to(cluster.respPort())) {
      for (int i = 0; i < KEYS; i++) {
        assertThat(client.call("GET", "key:" + i)).isEqualTo("$1\r\nv\r\n");
      }
    }
  }

  private Finished ring(String... args) {
    ProcessBuilder ring = Launcher.command("ring", "--admin", "127.0.0.1:" + cluster.adminPort());
    ring.command().addAll(List.of(args));
    return Finished.run(ring);
  }

  private String asGettingStartedSays(String command, RealServer node) {
    String line = Manual.page("getting-started.md").command("./ringway ring " + command);
    return succeed(
        line.replace("./ringway ring ", "")
            .replace("127.0.0.1:7104", node.address())
            .split(" ", -1));
  }

  private Finished inAScript(String line) {
    return ring((line + " --json").split(" ", -1));
  }

  private static void assertFailure(Finished run, int exitCode, String json) {
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.out()).hasLineCount(1).startsWith("{\"error\":").contains(json);
  }

  private String succeed(String... args) {
    Finished run = ring(args);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out();
  }

  private static void assertRefused(Finished run, int exitCode, String cause) {
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.err()).contains(cause).doesNotContain("Exception");
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).until(condition);
  }
}
