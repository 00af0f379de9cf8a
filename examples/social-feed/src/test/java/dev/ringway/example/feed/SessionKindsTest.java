package dev.ringway.example.feed;

import static dev.ringway.example.feed.Browser.patiently;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Postgres;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The browser test of {@link DemoTest} with the other kinds of session, and on PostgreSQL. It runs
 * the example's own {@code ringway.yaml}, with a free port for each that the file names.
 */
@EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
class SessionKindsTest {
  private static final Path EXAMPLE = Checkout.root().resolve("examples/social-feed");
  static final Path JAR = EXAMPLE.resolve("target/social-feed.jar");

  private final ScratchFolder folder = ScratchFolder.create();
  private final Map<Integer, Integer> ports = new HashMap<>();
  private final String secret = newSecret();

  @AfterEach
  void deleteTheFolder() {
    folder.close();
  }

  @Test
  void aCookieSessionOutlivesAnInstance() throws IOException {
    outliveAnInstance("cookie", index -> List.of("--ringway.session.keys=" + secret));
  }

  @Test
  void aStickySessionEndsWithItsInstance() throws IOException {
    outliveAnInstance("sticky", index -> List.of());
  }

  @Test
  void aReplicatedSessionOutlivesAnInstance() throws IOException {
    String prefix = "--ringway.session.replicated.";
    outliveAnInstance(
        "replicated",
        index ->
            List.of(
                prefix + "listen=127.0.0.1:" + port(7800 + index),
                prefix + "members=127.0.0.1:" + port(7800) + ",127.0.0.1:" + port(7801),
                prefix + "secret=" + secret));
  }

  @Test
  void itRunsOnPostgres() throws IOException {
    try (Postgres postgres = Postgres.start()) {
      outliveAnInstance("server", index -> List.of("--spring.datasource.url=" + postgres.url()));
    }
  }

  private void outliveAnInstance(String kind, IntFunction<List<String>> settingsOfInstance)
      throws IOException {
    boolean isSticky = kind.equals("sticky");
    try (RealServer ringway = startRingway(isSticky);
        RealServer first = startInstance(port(9001), kind, settingsOfInstance.apply(0));
        RealServer second = startInstance(port(9002), kind, settingsOfInstance.apply(1));
        Browser browser = new Browser("http://" + ringway.address() + "/")) {
      browser.outliveAnInstance(
          secret, port -> (port == first.port() ? first : second).kill(), !isSticky);
    }
  }

  private RealServer startRingway(boolean isSticky) throws IOException {
    String file =
        Pattern.compile("\\d{4,5}")
            .matcher(Files.readString(EXAMPLE.resolve("ringway.yaml")))
            .replaceAll(number -> "" + port(Integer.parseInt(number.group())))
            .replace("  feed:\n", isSticky ? "  feed:\n    sticky_cookie: server\n" : "  feed:\n");
    Files.writeString(folder.path().resolve("ringway.yaml"), file);
    ProcessBuilder command =
        Launcher.command(
            "up",
            "--config=ringway.yaml",
            "--zookeeper-port=" + port(2181),
            "--admin-port=" + port(7070));
    RealServer ringway = RealServer.start(command.directory(folder.path().toFile()), port(8080));
    patiently().until(() -> ringway.output().contains("Ringway is ready"));
    return ringway;
  }

  private RealServer startInstance(int port, String kind, List<String> settings) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + folder.path(),
            "-jar",
            JAR.toString(),
            "--server.port=" + port,
            "--ringway.zookeeper=127.0.0.1:" + port(2181),
            "--ringway.messaging.url=artemis://127.0.0.1:" + port(61616),
            "--ringway.session.store=" + kind,
            "--sample.users=3",
            "--sample.password=" + secret);
    command.command().addAll(settings);
    return RealServer.start(command.directory(folder.path().toFile()), port);
  }

  private int port(int usual) {
    return ports.computeIfAbsent(usual, any -> Ports.free());
  }

  private static String newSecret() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }
}
