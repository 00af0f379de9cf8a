package dev.ringway.app.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.pool.ServerFigures;
import dev.ringway.router.Router;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The same file and the same traffic, through twemproxy and through a router. */
class StatsPortTest {
  /** What depends on the clock, and what twemproxy leaves at 0. */
  private static final String VARIES = "(uptime|timestamp|fragments)=\\d+";

  @Test
  void theReportIsTwemproxysFieldForField(@TempDir Path folder) throws IOException {
    try (RealServer first = RealServer.redis();
        RealServer second = RealServer.redis();
        EventLoops loops = EventLoops.start("stats", 1)) {
      IntFunction<String> yaml =
          port ->
              """
              zoë:
                listen: 127.0.0.1:%d
                redis: true
                servers:
                  - %s:1
                  - %s:1
              unused:
                listen: %s/%1$d.sock
                servers:
                  - %4$s/absent.sock:1
              """
                  .formatted(port, first.address(), second.address(), folder);
      int theirStats = Ports.free();
      int ourPort = Ports.free();
      Path file = Files.writeString(folder.resolve("nutcracker.yml"), yaml.apply(ourPort));
      try (RealServer theirs = RealServer.twemproxy(yaml, "-s", "" + theirStats, "-i", "20");
          Router router =
              Router.start(ConfigurationFile.read(file, 1, Scope.POOLS).routes(), loops);
          StatsPort ours = new StatsPort(Address.loopback(0), router::figures, loops);
          Wire theirClient = use(theirs.port());
          Wire ourClient = use(ourPort)) {
        // Waiting for twemproxy to listen took one connection.
        Wire.to(ourPort).close();
        int ourStats = ((Address.Tcp) ours.address()).port();

        await()
            .atMost(Duration.ofSeconds(5))
            .untilAsserted(() -> assertThat(fields(ourStats)).isEqualTo(fields(theirStats)));
        assertThat(fields(ourStats)).contains("/client_connections=1", "/client_eof=1");
        assertThat(report(ourStats)).matches("[ -~]+\n").containsPattern("\"fragments\":[1-9]");
      }
    }
  }

  private static Wire use(int port) {
    Wire client = Wire.to(port);
    for (int i = 0; i < 20; i++) {
      assertThat(client.call("SET", i + "-key", "value")).contains("OK");
      assertThat(client.call("GET", i + "-key")).contains("value");
    }
    client.call(
        Stream.concat(Stream.of("MGET"), IntStream.range(0, 20).mapToObj(i -> i + "-key"))
            .toArray(String[]::new));
    return client;
  }

  private static String report(int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  /** A line for each field, in order. */
  private static String fields(int port) throws IOException {
    return lines("", JsonMapper.shared().readTree(report(port))).replaceAll(VARIES, "$1");
  }

  private static String lines(String path, JsonNode node) {
    return node.isObject()
        ? node.properties().stream()
            .map(field -> lines(path + "/" + field.getKey(), field.getValue()))
            .collect(Collectors.joining())
        : path + "=" + node + "\n";
  }

  @Test
  void aServerOnMemcachedsPortGoesByItsHost() {
    ServerFigures unnamed =
        new ServerFigures(
            "a.test:11211", "a.test:11211", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, null);

    assertThat(TwemproxyStats.nameOf(unnamed)).isEqualTo("a.test");
  }
}
