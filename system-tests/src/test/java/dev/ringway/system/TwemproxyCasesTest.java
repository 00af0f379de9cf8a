package dev.ringway.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What twemproxy's users ran into, on one router with their settings and one client connection. */
@Execution(ExecutionMode.CONCURRENT)
class TwemproxyCasesTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final List<String> KEYS =
      IntStream.range(0, 200).mapToObj(i -> i + ":key").toList();

  private final int port = Ports.free();
  private final String adminPort = Integer.toString(Ports.free());

  @TempDir Path folder;

  @Test
  void pipelinesKeepTheirOrderAServerIsReplacedAndADeadOneStaysOut() throws IOException {
    try (RealServer first = RealServer.redis();
        RealServer second = RealServer.redis();
        RealServer old = RealServer.redis();
        RealServer replacement = RealServer.redis();
        RealServer router =
            Launcher.start(
                port,
                "router",
                "--config",
                file(first, second, old),
                "--zookeeper",
                "embedded",
                "--data-dir",
                folder.resolve("data").toString(),
                "--admin-port",
                adminPort);
        Wire client = Wire.to(port)) {
      await()
          .atMost(PATIENCE)
          .until(() -> router.output().contains("is ready") && allKeysTakeWrites(client));
      deleteNeverOvertakesItsSet(client);
      noRequestFailsDuring(client, "apply", file(first, second, replacement));
      old.kill();
      assertThat(allKeysTakeWrites(client)).isTrue();

      second.kill();
      await().atMost(PATIENCE).until(() -> allKeysTakeWrites(client));
      await()
          .during(Duration.ofSeconds(2))
          .atMost(PATIENCE)
          .failFast(() -> !allKeysTakeWrites(client))
          .until(() -> true);
      assertThat(ring("status").out().lines())
          .filteredOn(line -> line.contains(second.address()))
          .anyMatch(line -> line.contains(" out"));
    }
  }

  private static void deleteNeverOvertakesItsSet(Wire client) {
    client.send(
        KEYS.stream()
            .map(key -> Wire.resp("SET", key, "v") + Wire.resp("DEL", key))
            .collect(joining()));
    KEYS.forEach(
        key -> assertThat(client.readResp() + client.readResp()).isEqualTo("+OK\r\n:1\r\n"));
    assertThat(KEYS).allMatch(key -> client.call("EXISTS", key).equals(":0\r\n"));
  }

  private void noRequestFailsDuring(Wire client, String... ringCommand) {
    var change = Background.start(() -> ring(ringCommand));
    int[] rounds = {0};
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .pollInSameThread()
        .until(
            () -> {
              boolean isLast = change.isDone();
              assertThat(onAllKeys(client, "INCRBY")).containsOnly(":" + ++rounds[0] + "\r\n");
              return isLast;
            });
    assertThat(change.join().exitCode()).as(change.join().toString()).isZero();
  }

  private static boolean allKeysTakeWrites(Wire client) {
    return onAllKeys(client, "SET").stream().allMatch("+OK\r\n"::equals);
  }

  private static List<String> onAllKeys(Wire client, String command) {
    client.send(KEYS.stream().map(key -> Wire.resp(command, key, "1")).collect(joining()));
    return KEYS.stream().map(key -> client.readResp()).toList();
  }

  private Finished ring(String... words) {
    ProcessBuilder command = Launcher.command("ring");
    command.command().addAll(List.of(words));
    command.command().addAll(List.of("--admin", "127.0.0.1:" + adminPort));
    return Finished.run(command);
  }

  private String file(RealServer... servers) throws IOException {
    String text =
        """
        pool:
          listen: 127.0.0.1:%d
          redis: true
          data: cache
          timeout: 5000
          auto_eject_hosts: true
          server_retry_timeout: 200
          server_connections: 4
          servers:
        """
                .formatted(port)
            + Stream.of(servers)
                .map(server -> "  - " + server.address() + ":1\n")
                .collect(joining());
    return Files.writeString(folder.resolve("nutcracker.yml"), text).toString();
  }
}
