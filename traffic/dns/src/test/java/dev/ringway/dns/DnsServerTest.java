package dev.ringway.dns;

import static dev.ringway.dns.Fixtures.WWW;
import static dev.ringway.dns.Fixtures.answers;
import static dev.ringway.dns.Fixtures.ip;
import static dev.ringway.dns.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.check.Check;
import dev.ringway.check.GroupSpec;
import dev.ringway.dns.DnsSettings.TcpLimits;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.xbill.DNS.Message;
import org.xbill.DNS.Type;

/** A whole server, asked over TCP. Only Linux has all of 127.0.0.0/8 on its loopback. */
@EnabledOnOs(OS.LINUX)
class DnsServerTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final Address.Tcp address = Address.loopback(Ports.free());
  private final List<AutoCloseable> open = new ArrayList<>();

  @AfterEach
  void close() throws Exception {
    for (AutoCloseable each : open) {
      each.close();
    }
  }

  private <T extends AutoCloseable> T keep(T resource) {
    open.add(resource);
    return resource;
  }

  private DnsServer start(TcpLimits limits) {
    return keep(
        DnsServer.start(Fixtures.settings(address, RateLimit.DEFAULT, limits), Fixtures.LOOPS));
  }

  private Socket connect(String from) throws IOException {
    Socket socket = keep(new Socket(ip(address.host()), address.port(), ip(from), 0));
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
    return socket;
  }

  private static byte[] framed(byte[] message) {
    return ByteBuffer.allocate(2 + message.length)
        .putShort((short) message.length)
        .put(message)
        .array();
  }

  private static Message read(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    byte[] reply = in.readNBytes(in.readUnsignedShort());
    return Fixtures.parse(reply, reply.length);
  }

  private static List<String> ask(Socket socket) throws IOException {
    socket.getOutputStream().write(framed(query(1, WWW, Type.A)));
    return answers(read(socket));
  }

  private static void assertClosed(Socket socket) throws IOException {
    assertThat(socket.getInputStream().read()).isEqualTo(-1);
  }

  @Test
  void pipelinedQueriesAreAllAnsweredHoweverTheyAreCut() throws IOException {
    start(new TcpLimits(100, LONG));
    Socket client = connect("127.0.0.1");
    for (byte each : framed(query(0, WWW, Type.A))) {
      client.getOutputStream().write(each);
    }
    ByteBuffer pipeline = ByteBuffer.allocate(20_000);
    for (int id = 1; id < 300; id++) {
      pipeline.put(framed(query(id, "hundred.shop.test", Type.A)));
    }
    client.getOutputStream().write(pipeline.array(), 0, pipeline.position());
    client.shutdownOutput();
    for (int id = 0; id < 300; id++) {
      Message reply = read(client);
      assertThat(reply.getHeader().getID()).isEqualTo(id);
      assertThat(answers(reply)).hasSize(id == 0 ? 2 : 100);
    }
    assertClosed(client);
  }

  @Test
  void whatIsNoQueryEndsTheConnectionAfterTheEarlierReplies() throws IOException {
    start(new TcpLimits(100, LONG));
    Socket client = connect("127.0.0.1");
    byte[] sound = framed(query(7, WWW, Type.A));
    client.getOutputStream().write(ByteBuffer.allocate(sound.length + 2).put(sound).array());
    assertThat(read(client).getHeader().getID()).isEqualTo(7);
    assertClosed(client);
  }

  @Test
  void neitherSilenceNorATrickleKeepsAConnection() throws IOException {
    start(new TcpLimits(100, Duration.ofMillis(200)));
    Socket silent = connect("127.0.0.1");
    Socket trickling = connect("127.0.0.1");
    await()
        .pollInterval(Duration.ofMillis(20))
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> trickling.getOutputStream().write(0x7f))
                    .isInstanceOf(SocketException.class));
    assertClosed(silent);
  }

  @Test
  void oneNetworkCannotTakeAllConnections() throws IOException {
    start(new TcpLimits(8, LONG));
    Socket first = connect("127.0.0.1");
    assertThat(ask(first)).hasSize(2);
    assertClosed(connect("127.0.0.2"));
    for (int network = 1; network < 8; network++) {
      String from = "127.0." + network + ".1";
      await()
          .ignoreExceptions()
          .pollDelay(Duration.ZERO)
          .until(() -> !ask(connect(from)).isEmpty());
    }
    assertClosed(connect("127.0.8.1"));
    first.close();
    await().ignoreExceptions().until(() -> !ask(connect("127.0.0.2")).isEmpty());
  }

  private DnsSettings serving(Address.Tcp where, String... targets) {
    Check often = new Check(null, Duration.ofMillis(20), LONG, 0, Check.Mode.RECHECKING);
    GroupSpec group = Fixtures.group(targets).checkedBy(often);
    return new DnsSettings(
        List.of(where),
        List.of(Fixtures.zone(Fixtures.host(WWW, "web"))),
        Map.of("web", group),
        RateLimit.DEFAULT,
        new TcpLimits(100, LONG));
  }

  @Test
  void answersFollowHealthDrainingAndReloads() throws IOException {
    int port = Ports.free();
    ServerSocket two = keep(new ServerSocket(port, 4096, ip("127.0.0.2")));
    keep(new ServerSocket(port, 4096, ip("127.0.0.3")));
    String[] targets = {"127.0.0.2:" + port, "127.0.0.3:" + port, "127.0.0.4:" + port};
    DnsServer server = keep(DnsServer.start(serving(address, targets), Fixtures.LOOPS));
    Socket client = connect("127.0.0.1");
    assertThat(ask(client)).containsOnly("127.0.0.2", "127.0.0.3");

    two.close();
    await().until(() -> ask(client).equals(List.of("127.0.0.3")));

    server.reload(serving(address, targets[1], "192.0.2.7", "127.0.0.5:" + port));
    assertThat(ask(client)).containsOnly("127.0.0.3", "192.0.2.7");
    server.groups().setDraining((group, member) -> member.name().equals(targets[1]), true);
    assertThat(ask(client)).containsOnly("192.0.2.7");

    assertThatThrownBy(() -> server.reload(serving(Address.loopback(1), "192.0.2.8")))
        .hasMessageContaining("restart");
    assertThat(ask(client)).containsOnly("192.0.2.7");
  }
}
