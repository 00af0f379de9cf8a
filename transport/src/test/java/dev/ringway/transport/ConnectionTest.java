package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("drivers")
class ConnectionTest {
  private static final int BUDGET = 4 << 20;
  private static final String BIG = "x".repeat(100_000);

  @Parameter Driver driver;
  @TempDir Path folder;

  private final AtomicInteger linesServed = new AtomicInteger();
  private final BufferBudget budget = new BufferBudget(BUDGET);
  private EventLoops loops;
  private int port;

  static List<Driver> drivers() {
    return Driver.candidates();
  }

  @BeforeEach
  void listen() {
    loops = new EventLoops("test", 2, driver, budget);
    port = portOf(open(ListenSettings.on(Address.loopback(0))));
  }

  @AfterEach
  void stop() {
    loops.close();
  }

  @Test
  void unusedBytesAreOfferedAgainWithWhatFollows() {
    try (Wire client = Wire.to(port)) {
      client.send("one\r\ntw");
      assertThat(client.readLine()).isEqualTo("one");
      client.send("o" + BIG.repeat(10) + "\r\n");
      assertThat(client.readLine()).isEqualTo("two" + BIG.repeat(10));
    }
  }

  @Test
  void sessionCanDiscardBytesThatAreStillToCome() {
    try (Wire client = Wire.to(port)) {
      client.send("skip\r\n" + BIG + "after\r\n");
      assertThat(client.readLine()).isEqualTo("after");
    }
  }

  @Test
  void clientThatEndsItsInputStillGetsEveryReply() {
    try (Wire client = Wire.to(port)) {
      client.send("big\r\n".repeat(200));
      client.shutdownOutput();
      for (int i = 0; i < 200; i++) {
        assertThat(client.readLine()).isEqualTo(BIG);
      }
      assertThat(client.closedByPeer()).isTrue();
    }
  }

  @Test
  void clientThatReadsNothingIsHeldWhileOthersAreServed() {
    try (Wire greedy = Wire.to(port);
        Wire other = Wire.to(port)) {
      String request = "big" + " ".repeat(1000) + "\r\n";
      var sending = CompletableFuture.runAsync(() -> greedy.send(request.repeat(1000)));
      await().until(budget::isTight);

      assertThat(other.ask("hello\r\n")).isEqualTo("hello\r\n");
      assertThat(linesServed.get()).isLessThan(500);

      for (int i = 0; i < 1000; i++) {
        assertThat(greedy.readLine()).hasSameSizeAs(BIG);
      }
      sending.join();
      await().until(() -> budget.hasRoomFor(BUDGET));
    }
  }

  @Test
  void messageBeyondTheBudgetIsRefusedAndItsMemoryComesBack() {
    try (Wire client = Wire.to(port)) {
      client.send(BIG.repeat(60));
      assertThat(client.readLine()).contains("no memory is left", "send less");
      assertThat(client.closedByPeer()).isTrue();
    }
    await().until(() -> budget.hasRoomFor(BUDGET));
  }

  @Test
  void faultInOneSessionEndsOnlyItsConnection() {
    try (Wire faulty = Wire.to(port);
        Wire other = Wire.to(port)) {
      faulty.send("throw\r\n");
      assertThat(faulty.closedByPeer()).isTrue();
      assertThat(other.ask("hello\r\n")).isEqualTo("hello\r\n");
    }
  }

  @Test
  void connectionPastTheLimitIsToldWhy() {
    Listener limited = open(new ListenSettings(Address.loopback(0), 16, 1, false, true, 0));
    try (Wire first = Wire.to(portOf(limited))) {
      first.ask("in\r\n");
      try (Wire second = Wire.to(portOf(limited))) {
        assertThat(second.readLine()).contains("max number of clients reached (1)");
      }
    }
    await().until(() -> limited.openConnections() == 0);
    try (Wire third = Wire.to(portOf(limited))) {
      assertThat(third.ask("in\r\n")).isEqualTo("in\r\n");
    }
  }

  @Test
  void portInUseIsRefusedWithTheFix() {
    assertThatThrownBy(() -> open(ListenSettings.on(Address.loopback(port))))
        .isInstanceOf(ListenException.class)
        .hasMessageContainingAll("127.0.0.1:" + port, "another program", "choose another port");
  }

  @Test
  void portCanBeSharedOnRequest() {
    var shared = new ListenSettings(Address.loopback(Ports.free()), 16, 16, true, true, 0);
    assertThat(open(shared).address()).isEqualTo(open(shared).address());
  }

  @Test
  void unixSocketReplacesAnAbandonedFileButNotALiveOne() throws Exception {
    Path file = folder.resolve("s");
    try (var dead = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      dead.bind(UnixDomainSocketAddress.of(file));
    }
    var settings = new ListenSettings(new Address.Unix(file), 16, 16, false, true, 0660);
    open(settings);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw----");
    assertThatThrownBy(() -> open(settings)).hasMessageContaining("another program");
    try (Wire client = Wire.to(file)) {
      assertThat(client.ask("hello\r\n")).isEqualTo("hello\r\n");
    }
  }

  @Test
  void unixSocketNeverReplacesAnOrdinaryFile() throws Exception {
    Path file = Files.writeString(folder.resolve("notes"), "keep");
    assertThatThrownBy(() -> open(ListenSettings.on(new Address.Unix(file))))
        .hasMessageContaining("no socket");
    assertThat(file).hasContent("keep");
  }

  @Test
  void diallingAClosedPortSaysSo() {
    var cause = new CompletableFuture<String>();
    Address nobody = Address.loopback(Ports.free());
    Duration patience = Duration.ofSeconds(10);
    loops.loops().get(0).connect(nobody, false, patience, Lines::new, cause::complete);
    assertThat(cause).succeedsWithin(patience).isEqualTo("connection refused");
  }

  /** A fault in a native transport's shutdown shows as a crash of the JVM within these rounds. */
  @Test
  void loopsCanBeStartedAndStoppedAgainAndAgain() {
    for (int round = 0; round < 200; round++) {
      try (EventLoops brief = new EventLoops("brief", 2, driver, budget)) {
        for (Loop loop : brief.loops()) {
          assertThat(CompletableFuture.supplyAsync(loop::isCurrentThread, loop).join()).isTrue();
        }
      }
    }
  }

  private Listener open(ListenSettings settings) {
    return Listener.open(settings, loops, Lines::new);
  }

  private static int portOf(Listener listener) {
    return ((Address.Tcp) listener.address()).port();
  }

  /** Echoes lines, except for a few words that it obeys. */
  private final class Lines implements Session {
    private final Connection client;

    Lines(Connection client) {
      this.client = client;
    }

    @Override
    public int received(byte[] bytes, int from, int to) {
      int start = from;
      for (int at = from; at < to && !client.isCongested(); at++) {
        if (bytes[at] == '\n') {
          String line = new String(bytes, start, at - start, ISO_8859_1).strip();
          start = at + 1;
          linesServed.incrementAndGet();
          switch (line) {
            case "skip" -> start += BIG.length();
            case "throw" -> throw new IllegalStateException("planted by the test");
            default -> send(line.equals("big") ? BIG : line);
          }
          at = start - 1;
        }
      }
      return start;
    }

    @Override
    public void inputEnded() {
      client.finish();
    }

    @Override
    public void refused(String reason) {
      send(reason);
    }

    private void send(String line) {
      client.send((line + "\r\n").getBytes(ISO_8859_1), 0, line.length() + 2);
    }
  }
}
