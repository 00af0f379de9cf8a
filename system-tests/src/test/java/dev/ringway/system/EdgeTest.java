package dev.ringway.system;

import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One {@code ringway edge} with little memory, before three Python servers. */
class EdgeTest {
  private static final boolean IS_FULL = Boolean.getBoolean("ringway.fullMatrix");

  /** Even the smaller is more than the edge has, on its heap or off it. */
  private static final long BODY_BYTES = IS_FULL ? 2L << 30 : 160L << 20;

  private static final int IDLE_CONNECTIONS = IS_FULL ? 10_000 : 500;
  private static final int CLIENTS = 8;

  @TempDir static Path folder;
  private static final List<RealServer> backends = new ArrayList<>();
  private static RealServer edge;
  private static String admin;

  @BeforeAll
  static void start() {
    int port = Ports.free();
    admin = String.valueOf(Ports.free());
    ProcessBuilder command =
        Launcher.command(
            "edge",
            "--port",
            "" + port,
            "--admin-port",
            admin,
            "--memory",
            "16m",
            "--threads",
            "2");
    Path script = Checkout.root().resolve("system-tests/src/test/resources/backend.py");
    for (int i = 0; i < 3; i++) {
      int own = Ports.free();
      String python = Programs.require("python3").toString();
      backends.add(
          RealServer.start(
              new ProcessBuilder(python, script.toString(), "" + own, orders().toString()), own));
      command.command().addAll(List.of("--upstream", "http://127.0.0.1:" + own));
    }
    command
        .environment()
        .merge("RINGWAY_JAVA_OPTS", " -Xmx128m -XX:MaxDirectMemorySize=96m", String::concat);
    edge = RealServer.start(command, port);
  }

  @AfterAll
  static void stop() {
    backends.forEach(RealServer::close);
    if (edge != null) {
      String log = edge.output();
      edge.close();
      assertThat(log).doesNotContain("ERROR", "Exception");
    }
  }

  private static Path orders() {
    return folder.resolve("orders");
  }

  private static String curl(String path, String... options) {
    ProcessBuilder command =
        new ProcessBuilder(Programs.require("curl").toString(), "-sS", "--noproxy", "*");
    command.command().addAll(List.of(options));
    command.command().add("http://" + edge.address() + path);
    Finished run = Finished.run(command);
    return run.out() + run.err();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--http1.1", "--http2-prior-knowledge"})
  void bodiesLargerThanItsMemoryPassBothWays(String version) throws IOException {
    Path sparse = folder.resolve("large");
    try (RandomAccessFile file = new RandomAccessFile(sparse.toFile(), "rw")) {
      file.setLength(BODY_BYTES);
    }
    assertThat(curl("/", version, "-T", sparse.toString())).isEqualTo("" + BODY_BYTES);
    assertThat(curl("/zeros/" + BODY_BYTES, version, "-o", "/dev/null", "-w", "%{size_download}"))
        .isEqualTo("" + BODY_BYTES);
  }

  @Test
  void idleConnectionsAreHeld() throws IOException {
    List<Socket> clients = new ArrayList<>();
    try {
      for (int i = 0; i < IDLE_CONNECTIONS; i++) {
        clients.add(new Socket(InetAddress.getLoopbackAddress(), edge.port()));
        askOver(clients.get(i));
      }
      for (Socket client : clients) {
        askOver(client);
      }
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
  }

  private static void askOver(Socket client) throws IOException {
    client.setSoTimeout(20_000);
    client.getOutputStream().write("GET /cached HTTP/1.1\r\nHost: idle\r\n\r\n".getBytes(US_ASCII));
    String response = "";
    byte[] space = new byte[1024];
    while (!response.matches("(?s)HTTP/1.1 200 .*\r\n\r\n.+")) {
      int length = client.getInputStream().read(space);
      assertThat(length).as(response).isPositive();
      response += new String(space, 0, length, US_ASCII);
    }
  }

  @Test
  void whenABackendIsKilledUnderLoadNoGetFailsAndNoPostIsAppliedTwice() throws Exception {
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpRequest get = HttpRequest.newBuilder(URI.create("http://" + edge.address() + "/")).build();
    AtomicInteger rounds = new AtomicInteger();
    AtomicBoolean enough = new AtomicBoolean();
    Set<String> confirmed = ConcurrentHashMap.newKeySet();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    List<Future<?>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      clients.add(
          threads.submit(
              () -> {
                while (!enough.get()) {
                  assertThat(http.send(get, ofString()).statusCode()).isEqualTo(200);
                  String order = "order " + rounds.incrementAndGet();
                  HttpRequest post =
                      HttpRequest.newBuilder(get.uri())
                          .POST(HttpRequest.BodyPublishers.ofString(order))
                          .build();
                  if (http.send(post, ofString()).statusCode() == 200) {
                    confirmed.add(order);
                  }
                }
                return null;
              }));
    }
    RealServer victim = backends.get(0);
    try {
      awaitMore(rounds, IS_FULL ? 2000 : 100);
      // Frozen first, so that it dies with requests in hand.
      victim.pause();
      AtomicInteger last = new AtomicInteger();
      await().until(() -> last.getAndSet(rounds.get()) == rounds.get());
      victim.kill();
      awaitMore(rounds, IS_FULL ? 2000 : 100);
    } finally {
      enough.set(true);
      threads.shutdown();
      victim.restart();
    }
    for (Future<?> client : clients) {
      client.get();
    }
    List<String> applied = Files.readAllLines(orders());
    assertThat(applied).doesNotHaveDuplicates();
    assertThat(Set.copyOf(applied).containsAll(confirmed)).isTrue();
    assertThat(rounds.get() - confirmed.size())
        .as("POSTs lost with the backend")
        .isLessThan(3 * CLIENTS);
  }

  private static void awaitMore(AtomicInteger rounds, int more) {
    int wanted = rounds.get() + more;
    await().atMost(Duration.ofMinutes(2)).until(() -> rounds.get() >= wanted);
  }

  @Test
  void purgeMakesItFetchAgain() {
    String first = curl("/cached");
    assertThat(curl("/cached")).isEqualTo(first);
    Finished purge =
        Launcher.run(
            "purge", "http://" + edge.address() + "/cached", "--admin", "127.0.0.1:" + admin);
    assertThat(purge).isEqualTo(new Finished(0, "Purged.\n", ""));
    assertThat(curl("/cached")).isNotEqualTo(first);
  }
}
