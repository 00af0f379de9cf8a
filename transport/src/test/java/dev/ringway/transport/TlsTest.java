package dev.ringway.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build runs this on BoringSSL, and again on the JDK's TLS. */
class TlsTest {
  private static final String ECHO = "hello\r\n";

  private static Authority authority;
  private static Authority stranger;
  private static TlsIdentity ours;
  private static ClientTls trusting;

  private final EventLoops loops = EventLoops.start("test", 1);
  private final List<Listener> listeners = new ArrayList<>();
  private final AtomicInteger linesServed = new AtomicInteger();
  private final PrintStream realErr = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private Duration patience = Duration.ofSeconds(20);

  @BeforeAll
  static void issue(@TempDir Path files) {
    authority = Authority.in(files);
    stranger = Authority.in(files);
    ours = identity(authority.issue());
    trusting = ClientTls.of(authority.certificate(), null);
  }

  static TlsIdentity identity(Authority.Issued issued) {
    return new TlsIdentity(issued.certificate(), issued.key());
  }

  @BeforeEach
  void keepTheLog() {
    System.setErr(new PrintStream(log, true, US_ASCII));
  }

  @AfterEach
  void stop() {
    listeners.forEach(Listener::close);
    loops.close();
    System.setErr(realErr);
    assertThat(log()).doesNotContain("\tat ");
  }

  @Test
  void serverIsVerifiedByItsChainAndItsName() {
    Address server = listen(ServerTls.of(identity(authority.issueFor("DNS:cache.test")), null));

    assertThat(dial(server, trusting.expecting("cache.test"))).isEqualTo(ECHO);
    assertThat(dial(server, trusting)).contains("not for 127.0.0.1", "server name");
    assertThat(dial(server, trusting.expecting("other.test"))).contains("not for other.test");
    assertThat(dial(server, ClientTls.of(stranger.certificate(), null).expecting("cache.test")))
        .contains("no trusted CA");
    assertThat(dial(server, ClientTls.of(null, null).expecting("cache.test")))
        .contains("no trusted CA");
    await().until(() -> log().contains("refused this server's certificate"));
    assertThat(linesServed).hasValue(1);
  }

  @Test
  void expiredServerIsRefused() throws IOException {
    try (ServerSocket expired =
        authority
            .context(authority.issueExpired())
            .getServerSocketFactory()
            .createServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var unused = CompletableFuture.supplyAsync(() -> readOneByte(expired));
      assertThat(dial(Address.loopback(expired.getLocalPort()), trusting))
          .contains("has expired", "renew it");
    }
  }

  private static int readOneByte(ServerSocket server) {
    try (Socket client = server.accept()) {
      return client.getInputStream().read();
    } catch (IOException refused) {
      return -1;
    }
  }

  @Test
  void clientNeedsACertificateOfTheClientCa() {
    Address.Tcp server = listen(ServerTls.of(ours, authority.certificate()));
    Path ca = authority.certificate();

    assertThat(dial(server, ClientTls.of(ca, ours))).isEqualTo(ECHO);
    assertThat(dial(server, trusting)).contains("client certificate");
    assertThat(dial(server, ClientTls.of(ca, identity(stranger.issue()))))
        .contains("client certificate");
    try (Wire expired = Wire.to(server.port(), authority.context(authority.issueExpired()))) {
      assertThat(expired.closedByPeer()).isTrue();
    }
    await().untilAsserted(() -> assertThat(log()).contains("showed no cert", "has expired"));
    assertThat(linesServed).hasValue(1);
  }

  @Test
  void plainClientsAreToldToUseTlsAndLoggedOnce() {
    Address.Tcp server = listen(ServerTls.of(ours, null));
    for (int i = 0; i < 5; i++) {
      try (Wire plain = Wire.to(server.port())) {
        assertThat(plain.ask("AUTH hunter2\r\n")).contains("only TLS", "turn TLS on");
        assertThat(plain.closedByPeer()).isTrue();
      }
    }
    assertThat(log()).containsOnlyOnce("only TLS").doesNotContain("hunter2");
    assertThat(linesServed).hasValue(0);
  }

  @Test
  void plainServerIsNamedAsSuch() {
    assertThat(dial(listen(null), trusting)).contains("does not speak TLS");
    assertThat(log()).contains("does not speak TLS");
  }

  @Test
  void handshakeHasATimeLimitOnBothSides() throws IOException {
    Address.Tcp server = listen(new ServerTls(ours, null, Duration.ofMillis(50)));
    try (Wire silent = Wire.to(server.port());
        Wire stalled = Wire.to(server.port())) {
      stalled.send("\u0016\u0003\u0001");
      assertThat(silent.closedByPeer()).isTrue();
      assertThat(stalled.closedByPeer()).isTrue();
    }
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      patience = Duration.ofMillis(300);
      assertThat(dial(Address.loopback(mute.getLocalPort()), trusting))
          .contains("no TLS handshake within 300 ms");
    }
  }

  @Test
  void requestsBeforeTheClientsNoticeOfClosingAllRun() throws IOException {
    Address.Tcp server = listen(ServerTls.of(ours, null));
    try (Socket client =
        authority.context().getSocketFactory().createSocket(server.host(), server.port())) {
      client.setSoTimeout(20_000);
      client.getOutputStream().write(ECHO.repeat(500).getBytes(US_ASCII));
      client.shutdownOutput();
      client.getInputStream().readAllBytes();
    }
    await().until(() -> linesServed.get() == 500);
  }

  @Test
  void unixSocketIsVerifiedAsLocalhost(@TempDir Path folder) {
    Address socket = new Address.Unix(folder.resolve("s"));
    listen(socket, ServerTls.of(ours, null));
    assertThat(dial(socket, trusting)).isEqualTo(ECHO);
  }

  @Test
  void renewedCertificateIsPickedUpAndAHalfWrittenOneIsNot() throws IOException {
    TlsIdentity files = identity(authority.issue());
    Authority.Issued renewed = authority.issueFor("DNS:renewed.test");
    Address server = listen(ServerTls.of(files, null));

    Files.copy(renewed.certificate(), files.certificate(), REPLACE_EXISTING);
    assertThat(dial(server, trusting)).isEqualTo(ECHO);
    assertThat(log()).contains("as they were before", "is not the key");

    Files.copy(renewed.key(), files.key(), REPLACE_EXISTING);
    await().until(() -> dial(server, trusting.expecting("renewed.test")).equals(ECHO));
  }

  private String log() {
    return log.toString(US_ASCII);
  }

  private Session lines(Connection client) {
    return new Lines(client, linesServed);
  }

  private Address.Tcp listen(ServerTls tls) {
    return (Address.Tcp) listen(Address.loopback(0), tls);
  }

  private Address listen(Address address, ServerTls tls) {
    Listener listener = Listener.open(ListenSettings.on(address).withTls(tls), loops, this::lines);
    listeners.add(listener);
    return listener.address();
  }

  /** Returns the reply to one line, or why there is none. */
  private String dial(Address server, ClientTls tls) {
    var outcome = new CompletableFuture<String>();
    Loop loop = loops.loops().get(0);
    loop.connect(server, tls, false, patience, to -> new Asker(to, outcome), outcome::complete);
    return outcome.orTimeout(30, TimeUnit.SECONDS).join();
  }

  private record Asker(Connection server, CompletableFuture<String> outcome) implements Session {
    Asker {
      server.send(ECHO.getBytes(US_ASCII), 0, ECHO.length());
    }

    @Override
    public int received(byte[] bytes, int from, int to) {
      outcome.complete(new String(bytes, from, to - from, US_ASCII));
      return to;
    }

    @Override
    public void inputEnded() {
      server.close();
    }

    @Override
    public void broken(String cause) {
      outcome.complete(cause);
    }

    @Override
    public void closed() {
      outcome.complete("closed");
    }
  }
}
