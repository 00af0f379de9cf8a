package dev.ringway.transport;

import static dev.ringway.transport.Lines.BIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.ringway.testkit.Authority;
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
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("drivers")
class ConnectionTest {
  private static final int BUDGET = 4 << 20;
  private static final String BIG_LINE = BIG + "\r\n";

  private static Authority authority;
  private static ServerTls serverTls;

  @Parameter(0)
  Driver driver;

  @Parameter(1)
  boolean tls;

  @TempDir Path folder;

  private final AtomicInteger linesServed = new AtomicInteger();
  private final BufferBudget budget = new BufferBudget(BUDGET);
  private final Queue<Connection> clients = new ConcurrentLinkedQueue<>();
  private EventLoops loops;
  private int port;

  /** TLS runs on the fastest driver, and with {@code -Dringway.fullMatrix} on each. */
  static Stream<Arguments> drivers() {
    List<Driver> all = Driver.candidates().stream().filter(Driver::isAvailable).toList();
    return Stream.concat(
        all.stream().map(driver -> Arguments.of(driver, false)),
        all.stream()
            .limit(System.getProperty("ringway.fullMatrix") == null ? 1 : all.size())
            .map(driver -> Arguments.of(driver, true)));
  }

  @BeforeAll
  static void issue(@TempDir Path files) {
    authority = Authority.in(files);
    serverTls = ServerTls.of(TlsTest.identity(authority.issue()), null);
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
    try (Wire client = connect(port)) {
      client.send("one\r\ntw");
      assertThat(client.readLine()).isEqualTo("one");
      client.send("o" + BIG.repeat(10) + "\r\n");
      assertThat(client.readLine()).isEqualTo("two" + BIG.repeat(10));
    }
  }

  @Test
  void sessionCanDiscardBytesThatAreStillToCome() {
    try (Wire client = connect(port)) {
      client.send("skip\r\n" + BIG + "after\r\n");
      assertThat(client.readLine()).isEqualTo("after");
    }
  }

  @Test
  void clientThatEndsItsInputStillGetsEveryReply() {
    try (Wire client = connect(port)) {
      client.send("big\r\n".repeat(200));
      client.shutdownOutput();
      for (int i = 0; i < 200; i++) {
        assertThat(client.read(BIG_LINE.length())).isEqualTo(BIG_LINE);
      }
      assertThat(client.closedByPeer()).isTrue();
    }
  }

  @Test
  void clientThatReadsNothingIsHeldWhileOthersAreServed() {
    try (Wire greedy = connect(port);
        Wire other = connect(port)) {
      String request = "big" + " ".repeat(1000) + "\r\n";
      var sending = CompletableFuture.runAsync(() -> greedy.send(request.repeat(1000)));
      awaitAHeldClient();

      assertThat(other.ask("hello\r\n")).isEqualTo("hello\r\n");
      assertThat(linesServed.get()).isLessThan(500);

      for (int i = 0; i < 1000; i++) {
        assertThat(greedy.read(BIG_LINE.length())).isEqualTo(BIG_LINE);
      }
      sending.join();
      await().until(() -> budget.hasRoomFor(BUDGET));
    }
  }

  @Test
  void messageBeyondTheBudgetIsRefusedAndItsMemoryComesBack() {
    try (Wire client = connect(port)) {
      client.send(BIG.repeat(60));
      assertThat(client.readLine()).contains("no memory is left", "send less");
      assertThat(client.closedByPeer()).isTrue();
    }
    await().until(() -> budget.hasRoomFor(BUDGET));
  }

  @Test
  void closingDoesNotWaitForAClientThatReadsNothing() {
    Listener listener = open(ListenSettings.on(Address.loopback(0)));
    try (Wire greedy = connect(portOf(listener))) {
      greedy.send("big\r\n".repeat(1000));
      awaitAHeldClient();

      assertTimeout(Duration.ofMillis(2500), listener::close);
      await().until(() -> budget.hasRoomFor(BUDGET));
    }
  }

  @Test
  void faultInOneSessionEndsOnlyItsConnection() {
    try (Wire faulty = connect(port);
        Wire other = connect(port)) {
      faulty.send("throw\r\n");
      assertThat(faulty.closedByPeer()).isTrue();
      assertThat(other.ask("hello\r\n")).isEqualTo("hello\r\n");
    }
  }

  @Test
  void connectionPastTheLimitIsToldWhy() {
    Listener limited = open(new ListenSettings(Address.loopback(0), 16, 1, false, true, 0));
    try (Wire first = connect(portOf(limited))) {
      first.ask("in\r\n");
      try (Wire second = connect(portOf(limited))) {
        assertThat(second.readLine()).contains("max number of clients reached (1)");
      }
    }
    await().until(() -> limited.openConnections() == 0);
    try (Wire third = connect(portOf(limited))) {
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
    loops.loops().get(0).connect(nobody, false, patience, this::lines, cause::complete);
    assertThat(cause).succeedsWithin(patience).isEqualTo("connection refused");
  }

  /** A fault in a native transport's shutdown shows as a crash of the JVM within these rounds. */
  @Test
  void loopsCanBeStartedAndStoppedAgainAndAgain() {
    for (int round = 0; round < (tls ? 1 : 200); round++) {
      try (EventLoops brief = new EventLoops("brief", 2, driver, budget)) {
        for (Loop loop : brief.loops()) {
          assertThat(CompletableFuture.supplyAsync(loop::isCurrentThread, loop).join()).isTrue();
        }
      }
    }
  }

  private Listener open(ListenSettings settings) {
    boolean secured = tls && settings.address() instanceof Address.Tcp;
    return Listener.open(settings.withTls(secured ? serverTls : null), loops, this::lines);
  }

  private Session lines(Connection client) {
    clients.add(client);
    return new Lines(client, linesServed);
  }

  private Wire connect(int toPort) {
    return tls ? Wire.to(toPort, authority.context()) : Wire.to(toPort);
  }

  private static int portOf(Listener listener) {
    return ((Address.Tcp) listener.address()).port();
  }

  /** The budget is tight when a hold begins, but not once the kernel has taken a little more. */
  private void awaitAHeldClient() {
    await().until(() -> clients.stream().anyMatch(ConnectionTest::isCongested));
  }

  private static boolean isCongested(Connection client) {
    return CompletableFuture.supplyAsync(client::isCongested, client.loop()).join();
  }
}
