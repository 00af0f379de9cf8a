package dev.ringway.messaging.jms;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.contract.Rig;
import dev.ringway.messaging.contract.Seen;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.Ports;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to the broker in this process. */
@Execution(ExecutionMode.CONCURRENT)
class EmbeddedBrokerTest {
  private static final int KILLED = 9;

  @TempDir Path folder;

  private static Messaging connect(String url) {
    return Messaging.builder(url).timeout(Rig.PATIENCE).build();
  }

  private static MessageQueue<String> queue(Messaging messaging) {
    return messaging.queue("orders", Codecs.text());
  }

  @Test
  void othersReachItWithItsLoginAndItKeepsTheirMessagesAcrossARestart() {
    int port = Ports.free();
    String remote = "artemis://%s@127.0.0.1:" + port;
    try (Messaging host = connect("embedded://ann:se%2Fcret@" + folder + "?listen=" + port);
        Messaging guest = connect(remote.formatted("ann:se%2Fcret"));
        Messaging stranger = connect(remote.formatted("ann:guess"))) {
      queue(guest).send("kept").join();
      assertThatThrownBy(stranger.admin()::ping)
          .hasMessageContaining("validate user")
          .hasMessageNotContaining("guess");
      assertThatThrownBy(() -> connect("embedded:" + folder + "?max-size=1m"))
          .hasMessageContaining("other options");
    }
    assertThat(Ports.isListening(port)).isFalse();

    try (Messaging again = connect("embedded:" + folder)) {
      Seen seen = new Seen();
      queue(again).consume(seen);
      assertThat(seen.awaitValues(1)).containsExactly("kept");
    }
  }

  @Test
  void itIsClosedToOtherUsersAndToWebPages() throws IOException {
    Path data = folder.resolve("new");
    int port = Ports.free();
    // The protocol's greeting, and a ping: its length, type, channel and time to live.
    ByteBuffer ping = ByteBuffer.allocate(28).put("ARTEMIS".getBytes(US_ASCII));
    ping.putInt(17).put((byte) 10).putLong(0).putLong(60_000).flip();
    CompletableFuture<String> outcome = new CompletableFuture<>();
    WebSocket.Listener page =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
            outcome.complete("answered");
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            outcome.complete("closed");
            return null;
          }

          @Override
          public void onError(WebSocket socket, Throwable error) {
            outcome.complete("closed");
          }
        };

    try (Messaging host = connect("embedded:" + data + "?listen=" + port);
        ActiveMQConnectionFactory posting =
            new ActiveMQConnectionFactory(
                "tcp://127.0.0.1:" + port + "?httpEnabled=true&callTimeout=2000")) {
      HttpClient.newHttpClient()
          .newWebSocketBuilder()
          .buildAsync(URI.create("ws://127.0.0.1:" + port), page)
          .thenCompose(socket -> socket.sendBinary(ping, true))
          .join();

      assertThat(outcome).succeedsWithin(Rig.PATIENCE).isEqualTo("closed");
      assertThatThrownBy(posting::createConnection).isInstanceOf(JMSException.class);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void aPortInUseIsAnError() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> connect("embedded:" + folder + "?listen=" + taken.getLocalPort()))
          .isInstanceOf(MessagingException.class)
          .hasMessageContaining("cannot listen on 127.0.0.1:" + taken.getLocalPort());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "embedded:,needs a folder",
    "embedded://host/data,no host",
    "embedded:data?listen=0.0.0.0:1,needs a login",
    "embedded:data?listen=70000,HOST:PORT",
    "embedded://ann@/data,no password",
    "embedded:data?max-size=5,1m or more",
    "embedded:data?maxsize=5m,unknown option"
  })
  void aBadUrlIsRefused(String url, String advice) {
    assertThatThrownBy(() -> EmbeddedSettings.of(BrokerUrl.parse(url)))
        .hasMessageContaining(advice);
  }

  @Test
  void aFullQueueRefusesClearlyHoldsUpNoOtherAndRecovers() {
    String url = "embedded:" + folder + "?max-size=1m";
    try (Messaging patient = connect(url);
        Messaging hasty = Messaging.builder(url).timeout(Duration.ofSeconds(2)).build()) {
      Set<String> confirmed = fillUp(queue(hasty));
      assertThat(confirmed).hasSizeBetween(10, 60);
      patient.queue("other", Codecs.text()).send("passes").join();
      CompletableFuture<String> waiting = queue(patient).send("waits");

      Seen seen = new Seen();
      queue(patient).consume(seen);

      confirmed.add(waiting.join());
      Rig.eventually(
          () -> assertThat(seen.messages()).extracting(Message::id).containsAll(confirmed));
    }
  }

  /** Sends until the broker says that it is full, and returns the ids that it took. */
  static Set<String> fillUp(MessageQueue<String> queue) {
    Set<String> confirmed = new HashSet<>();
    for (int i = 0; i < 200; i++) {
      try {
        confirmed.add(queue.send("x".repeat(40_000)).join());
      } catch (CompletionException failure) {
        if (failure.getCause() instanceof BrokerFullException full) {
          assertThat(full).hasMessageContaining("is full");
          return confirmed;
        }
      }
    }
    throw new AssertionError("the broker never became full");
  }

  @Test
  void aMessageThatKillsTheProcessWithItsBrokerBecomesADeadLetter() throws IOException {
    String url = "embedded:" + folder;
    try (Messaging messaging = connect(url)) {
      Rig.sendAll(List.of("poison", "good"), value -> queue(messaging).send("key", value));
    }
    // The lock file's length counts the crashes, so this stands for the first three.
    int skipped = Boolean.getBoolean("ringway.fullMatrix") ? 0 : 3;
    Files.write(folder.resolve("ringway.lock"), new byte[skipped]);

    for (int crash = skipped; crash < 5; crash++) {
      Finished victim = Finished.run(Jvm.command(Victim.class.getName(), url));
      assertThat(victim.exitCode()).as(victim.err()).isEqualTo(KILLED);
    }

    try (Messaging messaging = connect(url)) {
      Seen seen = new Seen();
      queue(messaging).consume(seen);
      assertThat(seen.awaitValues(1)).containsExactly("good");
      assertThat(messaging.admin().deadLetters("orders", 9))
          .singleElement()
          .matches(letter -> letter.cause().contains("died"));
      assertThat(Finished.run(Jvm.command(Victim.class.getName(), url)).err())
          .contains("another process runs a broker");
    }
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] args) {
      queue(connect(args[0])).consume(message -> Runtime.getRuntime().halt(KILLED));
    }
  }
}
