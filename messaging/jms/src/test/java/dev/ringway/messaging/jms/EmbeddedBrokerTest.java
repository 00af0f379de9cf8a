package dev.ringway.messaging.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.contract.Rig;
import dev.ringway.messaging.contract.Seen;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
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
    try (Messaging host = connect("embedded:" + data + "?listen=" + port);
        Wire page = Wire.to(port)) {
      page.send("POST / HTTP/1.1\r\nContent-Length: 2000000000\r\n\r\n");

      assertThat(page.closedByPeer()).isTrue();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void itsPortTakesLittleBeforeALogInAndNoHugePacketAfterIt() throws JMSException {
    int port = Ports.free();
    String large = "x".repeat(900_000);
    try (Messaging host = connect("embedded:" + folder + "?listen=" + port);
        Messaging guest = connect("artemis://127.0.0.1:" + port);
        Wire stranger = Wire.to(port);
        ActiveMQConnectionFactory uncut =
            new ActiveMQConnectionFactory(
                "tcp://127.0.0.1:" + port + "?minLargeMessageSize=9000000");
        Connection connection = uncut.createConnection()) {
      stranger.send("ARTEMIS\0\1\0\0" + "x".repeat(PacketGuard.MAX_LOG_IN_BYTES));
      assertThat(stranger.closedByPeer()).isTrue();

      Session session = connection.createSession();
      MessageProducer producer = session.createProducer(session.createQueue("other"));
      BytesMessage huge = session.createBytesMessage();
      huge.writeBytes(new byte[PacketGuard.MAX_PACKET_BYTES]);
      assertThatThrownBy(() -> producer.send(huge)).isInstanceOf(JMSException.class);

      Seen seen = new Seen();
      queue(guest).consume(seen);
      queue(guest).send(large).join();
      assertThat(seen.awaitValues(1)).containsExactly(large);
    }
  }

  @Test
  void aRemovalFarIntoAStoreHoldsLittleAndKeepsTheOrder() {
    Destination store = Destination.store("letters");
    try (Broker broker =
        ArtemisVendor.embedded(BrokerUrl.parse("embedded:" + folder), Rig.PATIENCE)) {
      long deadline = System.nanoTime() + Rig.PATIENCE.toNanos();
      for (int i = 0; i < 12; i++) {
        broker.send(store, null, Arrays.copyOf(new byte[] {(byte) i}, 1 << 20), deadline).join();
      }
      AtomicInteger notHeld = new AtomicInteger();

      broker.remove(
          store,
          message -> {
            if (message[0] == 10) {
              notHeld.set(
                  await()
                      .atMost(Rig.PATIENCE)
                      .until(() -> firstBytes(broker, store).size(), seen -> seen > 6));
            }
            return message[0] == 10;
          });

      assertThat(notHeld).hasValueGreaterThan(6);
      // A message can be confirmed a moment before a browser sees it.
      List<Integer> left =
          await()
              .atMost(Rig.PATIENCE)
              .until(() -> firstBytes(broker, store), all -> all.size() >= 11);
      assertThat(left).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11);
    }
  }

  /** A browser does not see what a consumer holds. */
  private static List<Integer> firstBytes(Broker broker, Destination store) {
    List<Integer> found = new ArrayList<>();
    broker.browse(store, message -> found.add((int) message[0]));
    return found;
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
