package dev.ringway.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.config.BrokerPlan;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.queue.EdgeQueues;
import dev.ringway.app.queue.QueueCommand;
import dev.ringway.edge.Edge;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.http.QueuedRequest;
import dev.ringway.messaging.http.QueuedResponse;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.transport.EventLoops;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The file of docs/queue-route.md under {@code ./ringway up}, and a second edge in this process.
 */
class QueueTest {
  private static final Manual MANUAL = Manual.page("queue-route.md");
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final String MORE_ROUTES =
      """
          - {path: /failing, queue: failing}
          - {path: /brief, queue: brief, result_life: 1s}
          - {path: /full, queue: full}
      """;
  private static final int EDGE = Ports.free();
  private static final int OTHER_EDGE = Ports.free();
  private static final int ADMIN = Ports.free();
  private static final int BROKER = Ports.free();

  private static final Deque<AutoCloseable> open = new ArrayDeque<>();
  private static Path file;
  private static RealServer up;
  private static EventLoops loops;
  private static Messaging messaging;

  private record Answer(int status, String location, String body) {}

  @BeforeAll
  static void start() throws IOException {
    Path folder = closing(ScratchFolder.create()).path();
    String yaml =
        MANUAL
                .examples("yaml")
                .get(0)
                .replace("61616", BROKER + "\n  password: sesame\n  max_size: 1m")
                .replace("7101", "" + Ports.free())
                .replace("6379", "" + Ports.free())
            + MORE_ROUTES;
    file = Files.writeString(folder.resolve("up.yaml"), yaml.replace("8080", "" + EDGE));
    Path ofOtherEdge =
        Files.writeString(folder.resolve("edge.yaml"), yaml.replace("8080", "" + OTHER_EDGE));
    String[] command = {"up", "--config=" + file, "--data-dir=" + folder, "--admin-port=" + ADMIN};
    up = closing(Launcher.start(EDGE, command));
    soon().until(() -> up.output().contains("Ringway is ready"));
    loops = closing(EventLoops.start("other-edge", 1));
    Configuration edge = ConfigurationFile.readEdge(ofOtherEdge, 1);
    EdgeQueues queues = closing(new EdgeQueues(edge.broker(), edge.resultPool()));
    closing(Edge.start(edge.edgeSettings().shutdownLimit(Duration.ZERO), loops, queues));
    messaging = closing(Messaging.builder(edge.broker().url()).timeout(PATIENCE).build());
  }

  @AfterAll
  static void stop() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  private static <T extends AutoCloseable> T closing(T thing) {
    open.push(thing);
    return thing;
  }

  private static ConditionFactory soon() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .atMost(PATIENCE);
  }

  /** A POST if there is a body. */
  private static Answer ask(int port, String target, String body) throws IOException {
    var http =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + port + target).toURL().openConnection();
    if (body != null) {
      http.setDoOutput(true);
      http.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    }
    int status = http.getResponseCode();
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return new Answer(status, http.getHeaderField("Location"), text);
    }
  }

  /** A busy machine may take longer than an edge waits. */
  private static String accepted(String path, String body) {
    return soon().until(() -> ask(EDGE, path, body), it -> it.status() == 202).location();
  }

  private static Answer await(String resultUrl, int status) {
    return soon().until(() -> ask(OTHER_EDGE, resultUrl, null), it -> it.status() == status);
  }

  /** Returns what {@code ringway queue} prints, or why it failed. */
  private static String queue(String... args) {
    return queueOf("--config=" + file, args);
  }

  private static String queueOf(String broker, String... args) {
    StringWriter out = new StringWriter();
    new CommandLine(new QueueCommand())
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(out))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              out.append("failed: ").append(failure.getMessage());
              return 1;
            })
        .execute(Stream.concat(Stream.of(args), Stream.of(broker)).toArray(String[]::new));
    return out.toString();
  }

  @Test
  void aRequestWaitsForItsConsumerAndItsResultShowsOnAnyEdge() throws Exception {
    String url = accepted("/orders", "a teapot");
    assertThat(url).matches("/orders\\?result=[\\w-]{32}");
    assertThat(await(url, 202).body()).contains("queued");
    await("/orders?result=" + "A".repeat(32), 404);
    assertThat(queue("status")).containsPattern("QUEUE +DEPTH +OLDEST +DEAD(?s).*\norders +[1-9] ");

    if (Boolean.getBoolean("ringway.fullMatrix")) {
      up.restart();
      soon().until(() -> up.output().split("Ringway is ready", -1).length == 3);
    }

    MessageConsumer consumer =
        messaging
            .queue("orders", QueuedRequest.CODEC)
            .consumer()
            .concurrency(8)
            .startReplying(
                QueuedResponse.CODEC,
                message -> {
                  String item = message.value().text();
                  return item.isBlank()
                      ? QueuedResponse.text(422, "name an item")
                      : QueuedResponse.text(201, "ordered " + item);
                });

    try (consumer) {
      assertThat(await(url, 201).body()).isEqualTo("ordered a teapot");
      assertThat(ask(EDGE, url, null).body()).isEqualTo("ordered a teapot");
    }
    assertThat(MANUAL.javaMissingFrom(QueueTest.class)).isEmpty();
    assertThat(up.output())
        .contains("with a password")
        .doesNotContain("sesame", "WARN AMQ", "INFO AMQ");
  }

  @Test
  void aDeadLetterIsShownAsTextAndItsReplayBringsTheResult() {
    String hostile = "\u001b[2J\u009b31m\u202e\nforged line";
    var failing = messaging.queue("failing", QueuedRequest.CODEC);
    String url = accepted("/failing", hostile);
    try (MessageConsumer broken =
        failing.consume(
            message -> {
              throw new PermanentFailureException("no " + message.value().text());
            })) {
      assertThat(await(url, 500).body()).doesNotContain("forged");
    }

    String text = queue("dead");
    String json = queue("dead", "failing", "--json");
    JsonNode letter = JsonMapper.shared().readTree(json).get(0);
    assertThat(text).contains("failing has", "cause: ", "forged line").doesNotContain("\nforged");
    assertThat(text + json).doesNotContain("\u001b", "\u009b", "\u202e", url.split("=", -1)[1]);
    assertThat(letter.get("body").asString()).endsWith(hostile);
    assertThat(AdminCall.get(ADMIN, "/queues/dead?queue=failing").json().get("letters").get(0))
        .isEqualTo(letter);
    assertThat(AdminCall.send(ADMIN, "/queues/discard", "{\"queue\": \"failing\"}").status())
        .isEqualTo(400);
    assertThat(
            AdminCall.send(ADMIN, "/queues/discard", "{\"queue\": \"failing\", \"ids\": [\"x\"]}")
                .body())
        .contains("{\"count\":0,\"missing\":[\"x\"]}");
    assertThat(queue("replay", "faling")).contains("failed: ", "failing");
    assertThat(queue("discard", "failing")).contains("give either ids or --all");
    assertThat(queue("discard", "failing", "other"))
        .contains("Discarded 0", "no dead letter other");

    assertThat(queue("replay", "failing", "--json")).matches("\\{\"replayed\":[1-9]}\n");
    try (MessageConsumer mended = failing.consume(message -> {})) {
      await(url, 204);
    }
    JsonNode status = JsonMapper.shared().readTree(queue("status", "failing", "--json")).get(0);
    assertThat(status.get("deadLetters").asInt()).isZero();
  }

  @Test
  void aMisspelledFolderGetsNoNewBroker() {
    Path missing = file.resolveSibling("borker");

    assertThat(queueOf("--broker=embedded:" + missing, "status")).contains("no broker's data");
    assertThat(missing).doesNotExist();
  }

  @Test
  void aResultUrlExpires() {
    await(accepted("/brief", "x"), 404);
  }

  @Test
  void aFullBrokerGives503() {
    String large = "x".repeat(90_000);

    soon().until(() -> ask(OTHER_EDGE, "/full", large).status() == 503);

    assertThat(messaging.admin().status("full").depth()).isLessThan(40);
  }

  @Test
  void aBrokerThatIsDownGives503() throws IOException {
    int port = Ports.free();
    String yaml = Files.readString(file).replace("" + EDGE, "" + port);
    Configuration edge =
        ConfigurationFile.readEdge(Files.writeString(file.resolveSibling("cut.yaml"), yaml), 1);
    BrokerPlan nobody = new BrokerPlan.Remote("artemis://127.0.0.1:" + Ports.free());

    try (EdgeQueues queues = new EdgeQueues(nobody, Objects.requireNonNull(edge.resultPool()));
        Edge cutOff = Edge.start(edge.edgeSettings().shutdownLimit(Duration.ZERO), loops, queues)) {
      assertThat(ask(port, "/orders", "x").status()).isEqualTo(503);
    }
  }
}
