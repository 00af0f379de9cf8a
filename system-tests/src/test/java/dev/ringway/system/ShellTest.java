package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What init scripts and pipelines rely on. */
@EnabledOnOs(OS.LINUX)
class ShellTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path folder;

  @Test
  void aRouterStartedAsTwemproxyServesOnReturnAndOutlivesTheRotationOfItsLog() throws IOException {
    Programs.require("setsid");
    Manual moving = Manual.page("moving.md");
    int port = Ports.free();
    Path pidFile = folder.resolve("nutcracker.pid");
    Path log = folder.resolve("nutcracker.log");
    try (RealServer first = RealServer.memcached();
        RealServer second = RealServer.memcached()) {
      Files.writeString(
          folder.resolve("nutcracker.yml"),
          moving
              .examples("yaml")
              .get(0)
              .replace(":22121", ":" + port)
              .replace(":11211:", ":" + first.port() + ":")
              .replace(":11212:", ":" + second.port() + ":"));

      // The pipe would keep the shell waiting, if the daemon held on to it.
      Finished start = bash(moving.command("./ringway router -d") + " -s 0 -m 512 2>&1 | cat");
      assertThat(start.exitCode()).as(start.out()).isZero();
      ProcessHandle daemon =
          ProcessHandle.of(Long.parseLong(Files.readString(pidFile))).orElseThrow();
      try (Wire client = Wire.to(port)) {
        assertThat(client.ask("set k 0 0 1\r\nv\r\n")).isEqualTo("STORED\r\n");
        assertThat(log).content().contains("-m has no effect");

        bash("mv nutcracker.log old.log; kill -HUP " + daemon.pid());
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(log).content().contains("SIGHUP"));
        assertThat(client.ask("touch k 0\r\n")).isEqualTo("TOUCHED\r\n");

        daemon.destroy();
        await().atMost(PATIENCE).until(() -> Files.notExists(pidFile));
      } finally {
        daemon.destroyForcibly();
      }
    }
  }

  @Test
  void aRouterThatStopsSparesItsSuccessorsPidFile() throws IOException {
    int port = Ports.free();
    Path pidFile = folder.resolve("router.pid");
    Path file =
        Files.writeString(
            folder.resolve("ringway.yaml"),
            "pools: {main: {resp_listen: %d, servers: ['127.0.0.1:%d']}}"
                .formatted(port, Ports.free()));
    try (RealServer router = Launcher.start(port, "router", "-c", "" + file, "-p", "" + pidFile)) {
      await().atMost(PATIENCE).until(() -> router.output().contains("Ringway is ready"));
      Files.writeString(pidFile, "12345");

      assertThat(router.terminate()).isZero();
    }
    assertThat(pidFile).hasContent("12345");
  }

  @Test
  void aReaderThatHasGoneIsNoFailureButAFullDiskIsOne() {
    assertThat(bash("exec 3> >(:); wait $!; ./ringway -V >&3")).isEqualTo(new Finished(0, "", ""));

    Finished full = bash("./ringway -V > /dev/full");
    assertThat(full.exitCode()).isEqualTo(1);
    assertThat(full.err()).contains("cannot write to standard output").hasLineCount(1);
  }

  private Finished bash(String line) {
    ProcessBuilder bash =
        new ProcessBuilder(
            "bash", "-o", "pipefail", "-c", line.replace("./ringway", "\"$RINGWAY\""));
    bash.environment().put("RINGWAY", Checkout.root().resolve("ringway").toString());
    return Finished.run(bash.directory(folder.toFile()));
  }
}
