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
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** docs/admin-api.md, docs/monitoring.md and monitoring/, against real processes. */
class MonitoringTest {
  private static final String TOKEN = "a-token-for-this-test";
  private static final String EVERYTHING =
      """
      nodes:
        node-1: {listen: %d, memory: 16m}
        node-2: {listen: %d, memory: 16m}
      pools:
        main: {resp_listen: %d, servers: [node-1, node-2]}
      broker: {listen: %d}
      backends:
        web: {servers: ["127.0.0.1:%d"]}
      edge:
        listen: %d
        routes: [{path: /orders, queue: orders}, {path: /, backends: web}]
      dns:
        listen: %d
        zones:
          example.com: {name_servers: [ns.example.net], names: {example.com: web}}
      """;

  @TempDir Path folder;

  private final int admin = Ports.free();
  private final int edge = Ports.free();
  private final int clients = Ports.free();

  private static ConditionFactory soon() {
    return await().pollInSameThread().ignoreExceptions().atMost(Duration.ofSeconds(90));
  }

  private static void promtool(String input, String... args) {
    ProcessBuilder command = new ProcessBuilder(Programs.require("promtool").toString());
    command.command().addAll(List.of(args));
    Finished finished = Finished.run(command.directory(MonitoringFiles.FOLDER.toFile()), input);
    assertThat(finished.exitCode()).as("%s", finished).isZero();
  }

  @Test
  void prometheusAcceptsTheFilesAndEachAlertFiresWhenItShould() throws IOException {
    Path queries = Files.writeString(folder.resolve("rules.yml"), MonitoringFiles.queriesAsRules());

    promtool("", "check", "config", "prometheus.yml");
    promtool("", "check", "rules", queries.toString());
    promtool("", "test", "rules", "alerts-test.yml");
  }

  @Test
  void theExamplesRunAndEveryNamedMetricIsServed() throws IOException {
    String yaml =
        EVERYTHING.formatted(
            Ports.free(), Ports.free(), clients, Ports.free(), Ports.free(), edge, Ports.free());
    ProcessBuilder command =
        Launcher.command(
            "up",
            "--config=" + Files.writeString(folder.resolve("up.yaml"), yaml),
            "--data-dir=" + folder,
            "--admin-port=" + admin);
    command.environment().put("RINGWAY_ADMIN_TOKEN", TOKEN);
    Files.writeString(folder.resolve("token"), TOKEN + "\n");
    try (RealServer up = RealServer.start(command, admin);
        Wire client = Wire.to(clients)) {
      soon().until(() -> AdminCall.get(admin, "/health/ready").status() == 200);
      soon().until(() -> AdminCall.send(edge, "/orders", "{}").status() == 202);
      soon().until(() -> AdminCall.get(admin, "/queues").body().contains("\"orders\",\"depth\""));
      soon().until(() -> client.call("SET", "secret-key", "v").contains("OK"));
      client.call("GET", "secret-key");

      String scrape =
          soon()
              .until(
                  () -> AdminCall.get(admin, "/metrics").body(),
                  text -> text.contains("ringway_server_items") && text.contains("ringway_queue_"));
      promtool(scrape, "check", "metrics");
      assertThat(scrape)
          .contains("ringway_router_hits_total{pool=\"main\"} 1.0", "ringway_scrape_failures 0.0")
          .doesNotContain("secret-key");
      // The kernel balancer's test looks for these.
      assertThat(MonitoringFiles.namedButNotIn(scrape))
          .allMatch(it -> it.startsWith("ringway_l4_"));

      for (String path : List.of("/locate?key=k", "/keys", "/queues/dead")) {
        assertThat(AdminCall.get(admin, path).status()).as(path).isEqualTo(401);
      }
      assertThat(runExamples("admin-api.md") + runExamples("monitoring.md"))
          .contains(
              "\"tokenNeeded\":true",
              "\"balancers\":[\"edge\",\"dns\"],\"queues\":true",
              "\"limitBytes\":16777216",
              "\"viaHandover\":false",
              "\"weight\":1,\"weightAfter\":2",
              "{\"count\":0,\"missing\":[]}",
              "\nringway_ready 1.0\n",
              "{\"ready\":true")
          .doesNotContain("\"error\"");
      assertThat(up.output()).doesNotContain(TOKEN);
    }
  }

  private String runExamples(String page) {
    String script =
        String.join("", Manual.page(page).examples("sh"))
            .replace("7070", "" + admin)
            .replace("./ringway", Checkout.root().resolve("ringway").toString());
    Programs.require("curl");
    ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    shell.environment().put("no_proxy", "*");
    Finished finished = Finished.run(shell);
    assertThat(finished.exitCode()).as("%s", finished).isZero();
    return finished.out();
  }

  @Test
  void aRouterIsReadyWhileItHasALeaseAndUntilItIsToldToStop() throws IOException {
    int nodeAdmin = Ports.free();
    int stats = Ports.free();
    try (RealServer node = Launcher.node("--memory=16m", "--admin-port=" + nodeAdmin)) {
      soon().until(() -> AdminCall.get(nodeAdmin, "/health/ready").status() == 200);
      String yaml =
          "p: {listen: '127.0.0.1:%d', servers: ['%s:1']}".formatted(clients, node.address());
      String file = Files.writeString(folder.resolve("nutcracker.yml"), yaml).toString();
      try (RealServer router =
          Launcher.start(
              admin,
              "router",
              "--config",
              file,
              "--drain-delay=60s",
              "-s" + stats,
              "--admin-port=" + admin)) {
        soon().until(() -> AdminCall.get(admin, "/health/ready").status() == 200);
        try (Wire monitor = Wire.to(stats)) {
          assertThat(monitor.read(30)).startsWith("{\"service\":\"nutcracker\"");
        }

        node.pause();
        assertThat(
                soon()
                    .until(() -> AdminCall.get(admin, "/health/ready"), it -> it.status() == 503)
                    .body())
            .contains("pool 'p' has no lease");
        assertThat(AdminCall.get(admin, "/health/live").status()).isEqualTo(200);

        node.resume();
        soon().until(() -> AdminCall.get(admin, "/health/ready").status() == 200);

        router.signal("TERM");
        soon().until(() -> AdminCall.get(admin, "/ring").status() == 503);
        assertThat(AdminCall.get(admin, "/health/ready").body()).contains("it is stopping");
        assertThat(AdminCall.get(admin, "/health/live").status()).isEqualTo(200);
        assertThat(AdminCall.get(admin, "/metrics").body()).contains("ringway_ready 0.0");
        router.kill();
      }
    }
  }
}
