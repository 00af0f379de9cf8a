package dev.ringway.dns;

import static dev.ringway.dns.Fixtures.WWW;
import static dev.ringway.dns.Fixtures.answers;
import static dev.ringway.dns.Fixtures.ip;
import static dev.ringway.dns.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenException;
import dev.ringway.transport.Network;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xbill.DNS.Message;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Type;

@EnabledOnOs(OS.LINUX)
class UdpTest {
  private final int port = Ports.free();

  private record Received(Message message, InetAddress source) {}

  private static DatagramSocket client(String address, int port) throws IOException {
    DatagramSocket socket = new DatagramSocket(port, ip(address));
    socket.setSoTimeout(30_000);
    return socket;
  }

  private void send(DatagramSocket client, String to, byte[] bytes) throws IOException {
    client.send(new DatagramPacket(bytes, bytes.length, ip(to), port));
  }

  private static Received receive(DatagramSocket client) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[65_535], 65_535);
    client.receive(packet);
    Message message = Fixtures.parse(packet.getData(), packet.getLength());
    assertThat(message.numBytes()).isEqualTo(packet.getLength());
    return new Received(message, packet.getAddress());
  }

  /** The queries wait in the socket until its one exchange, so that they form one batch. */
  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::"})
  void eachReplyOfABatchGoesToItsClientFromTheAddressThatWasAsked(String wildcard)
      throws IOException {
    BatchSocket socket = new BatchSocket(new InetSocketAddress(wildcard, port), false);
    try (DatagramSocket one = client("127.0.0.1", 0);
        DatagramSocket samePort = client("127.0.0.2", one.getLocalPort())) {
      List<DatagramSocket> clients = List.of(one, samePort);
      for (int id = 0; id < 60; id++) {
        String name = id % 5 == 0 ? "nope.shop.test" : WWW;
        send(clients.get(id % 2), "127.0.0." + (5 + id % 3), query(id, name, Type.A));
        send(one, "127.0.0.5", new byte[id % 12]);
      }
      socket.exchange(new Responder(Fixtures.service()));
      Set<Integer> ids = new HashSet<>();
      for (int i = 0; i < 60; i++) {
        Received reply = receive(clients.get(i % 2));
        int id = reply.message.getHeader().getID();
        assertThat(ids.add(id) && id % 2 == i % 2).isTrue();
        assertThat(reply.source).isEqualTo(ip("127.0.0." + (5 + id % 3)));
        assertThat(answers(reply.message)).hasSize(id % 5 == 0 ? 0 : 2);
      }
    } finally {
      socket.release();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, 127.0.0.1, true",
    "::, 127.0.0.1, true",
    "::, ::1, true",
    "::1, ::1, true",
    "127.0.0.1, 127.0.0.1, false"
  })
  void theClientsOwnAddressChoosesItsGroup(String listen, String from, boolean inBatches)
      throws IOException {
    Host geo = new Host(WWW, Fixtures.TTL, "web", Map.of(Network.parse(from), "near"));
    Service service =
        Fixtures.service(List.of(Fixtures.zone(geo)), Fixtures.GROUPS, Set.of(), Set.of());
    try (UdpServer server = new UdpServer(new Address.Tcp(listen, port), 2, service, inBatches);
        DatagramSocket client = client(from, 0)) {
      send(client, from, new byte[9000]);
      assertThat(receive(client).message.getRcode()).isEqualTo(Rcode.FORMERR);
      send(client, from, query(1, WWW, Type.A));
      assertThat(answers(receive(client).message)).containsExactly("192.0.2.9");
    }
    client(from, port).close();
  }

  @Test
  void bothWildcardsMayBeListed() {
    Address.Tcp all = new Address.Tcp("::", 53);
    List<Address.Tcp> listed = List.of(new Address.Tcp("0.0.0.0", 53), all, Address.loopback(54));
    assertThat(
            new DnsSettings(
                    listed, List.of(), Map.of(), RateLimit.DEFAULT, DnsSettings.TcpLimits.DEFAULT)
                .addresses())
        .containsExactly(all, Address.loopback(54));
  }

  @Test
  void aPortThatIsTakenIsExplained() throws IOException {
    try (DatagramSocket other = client("127.0.0.1", port)) {
      assertThatThrownBy(() -> new UdpServer(Address.loopback(port), 2, new Service()))
          .isInstanceOf(ListenException.class)
          .hasMessageContaining("another program is using it");
    }
  }
}
