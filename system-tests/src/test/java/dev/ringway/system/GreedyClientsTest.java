package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Clients that use up a process's memory or files get a message, and the others carry on. */
class GreedyClientsTest {
  private final LocalCluster cluster = LocalCluster.onFreePorts();
  private final List<Wire> greedy = new ArrayList<>();

  @AfterEach
  void hangUp() {
    greedy.forEach(Wire::close);
  }

  @Test
  void clientsThatHoardRepliesAreClosedBeforeTheHeapRunsOut() {
    ProcessBuilder command = cluster.command();
    command.environment().put("RINGWAY_JAVA_OPTS", "-Xmx256m");
    try (RealServer up = cluster.start(command);
        Wire bystander = Wire.to(cluster.respPort())) {
      bystander.call("MSET", "big", "v".repeat(1_000_000), "small", "1");
      for (int i = 1; i <= 10; i++) {
        greedy.add(Wire.to(cluster.respPort()));
        greedy.get(i - 1).send(Wire.resp("GET", "big").repeat(60) + Wire.resp("INCR", "served"));
        String count = ":" + i + "\r\n";
        await().until(() -> bystander.call("INCRBY", "served", "0").equals(count));
      }

      await().until(() -> up.output().split("unread replies fill the memory").length > 8);
      assertThat(bystander.call("GET", "small")).isEqualTo("$1\r\n1\r\n");
      assertThat(up.output()).doesNotContain("out of memory", "unavailable");
    }
  }

  @Test
  void runningOutOfFilesIsSaidOnceAndPasses() {
    ProcessBuilder command = cluster.command("--threads", "1");
    command.command().addAll(0, List.of("bash", "-c", "ulimit -n 128 && exec \"$@\"", "limited"));
    try (RealServer up = cluster.start(command)) {
      for (int i = 0; i < 200; i++) {
        greedy.add(Wire.to(cluster.respPort()));
      }
      await().until(() -> up.output().contains("ulimit -n"));
      hangUp();

      try (Wire later = Wire.to(cluster.respPort())) {
        await().until(() -> later.call("SET", "k", "v").equals("+OK\r\n"));
      }
      assertThat(up.output().lines()).hasSizeLessThan(30);
    }
  }
}
