package dev.ringway.router;

import static dev.ringway.pool.PoolSettings.Data.STORE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Protocol;
import dev.ringway.router.SameRepliesTest.Subject;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No fault shifts, drops or crosses other replies, on its own connection or on another. */
class OneBadPartTest {
  private static final List<String> KEYS = List.of(Rig.keyOn(0), Rig.keyOn(1), Rig.keyOn(2));

  /** Each key's value names it. */
  private enum Form {
    TEXT,
    META,
    BINARY,
    RESP2,
    RESP3;

    Protocol protocol() {
      return this == RESP2 || this == RESP3 ? Protocol.RESP : Protocol.MEMCACHED;
    }

    String get(String key) {
      return switch (this) {
        case TEXT -> "get " + key + "\r\n";
        case META -> "mg " + key + " v\r\n";
        case BINARY -> Packet.get(key).encode();
        case RESP2, RESP3 -> Wire.resp("GET", key);
      };
    }

    String set(String key, String value) {
      return switch (this) {
        case TEXT -> "set " + key + " 0 0 " + value.length() + "\r\n" + value + "\r\n";
        case META -> "ms " + key + " " + value.length() + "\r\n" + value + "\r\n";
        case BINARY -> Packet.set(key, value).encode();
        case RESP2, RESP3 -> Wire.resp("SET", key, value);
      };
    }

    List<String> badCommands() {
      return switch (this) {
        case TEXT -> List.of("nonsense\r\n", "incr " + KEYS.get(0) + " 1\r\n");
        case META -> List.of("mg k !\r\n", "ma " + KEYS.get(0) + " q\r\n");
        case BINARY ->
            List.of(
                Packet.request(0x7f, "", "k", "v").encode(),
                Packet.request(Packet.INCREMENT, Packet.ints(0, 1, 0, 0, 0), KEYS.get(0), "")
                    .encode());
        case RESP2, RESP3 -> List.of(Wire.resp("NONSENSE"), Wire.resp("INCR", KEYS.get(0)));
      };
    }

    /** A reply, or "error" for any error. */
    String read(Wire wire) {
      if (this == BINARY) {
        Packet reply = Packet.read(wire);
        return reply.status() > 0x02 ? "error" : reply.value();
      }
      String reply = protocol() == Protocol.RESP ? wire.readResp() : wire.readMemcached();
      return reply.matches("(?s)(-|\\w*ERROR).*") ? "error" : reply;
    }
  }

  private record Client(Form form, Wire wire) {
    String gets(List<String> keys) {
      return keys.stream().map(form::get).collect(joining());
    }

    void expectValues(List<String> keys) {
      keys.forEach(key -> assertThat(form.read(wire)).as("%s", form).contains("<" + key + ">"));
    }

    void expectError() {
      assertThat(form.read(wire)).as("%s", form).isEqualTo("error");
    }

    void readsRight(List<String> keys) {
      wire.send(gets(keys));
      expectValues(keys);
    }
  }

  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @EnumSource
  void badCommandOrOversizedValue(Subject subject) {
    int memcached = subject.start(rig, Protocol.MEMCACHED, RealServer::memcached);
    int resp = subject.start(rig, Protocol.RESP, RealServer::redis);
    for (Form form : Form.values()) {
      List<Client> clients = connect(form, form.protocol() == Protocol.RESP ? resp : memcached);
      Client sender = clients.get(0);
      List<String> bad = new ArrayList<>(form.badCommands());
      if (form.protocol() == Protocol.MEMCACHED || subject != Subject.ROUTER_OVER_REAL_SERVERS) {
        // Its value is made of requests, none of which may run.
        bad.add(form.set("large", form.get(KEYS.get(0)).repeat(150_000)));
      }
      for (String request : bad) {
        int half = request.length() / 2;
        sender.wire.send(sender.gets(KEYS) + request.substring(0, half));
        clients.subList(1, 3).forEach(other -> other.readsRight(KEYS));
        sender.wire.send(request.substring(half) + sender.gets(KEYS));
        clients.subList(1, 3).forEach(other -> other.readsRight(KEYS));
        sender.expectValues(KEYS);
        sender.expectError();
        sender.expectValues(KEYS);
      }
    }
  }

  @Test
  void silentServer() {
    List<RealServer> memcacheds = rig.three(RealServer::memcached);
    List<RealServer> redises = rig.three(RealServer::redis);
    int memcached = impatientRouter(Protocol.MEMCACHED, memcacheds);
    int resp = impatientRouter(Protocol.RESP, redises);
    List<List<Client>> groups =
        Stream.of(Form.values())
            .map(form -> connect(form, form.protocol() == Protocol.RESP ? resp : memcached))
            .toList();
    List<Client> senders = groups.stream().map(group -> group.get(0)).toList();
    List<RealServer> silent = List.of(memcacheds.get(0), redises.get(0));
    List<String> served = KEYS.subList(1, 3);

    silent.forEach(RealServer::pause);
    senders.forEach(sender -> sender.wire.send(sender.gets(KEYS).repeat(2)));
    groups.forEach(group -> group.subList(1, 3).forEach(other -> other.readsRight(served)));
    for (Client sender : senders) {
      for (int round = 0; round < 2; round++) {
        sender.expectError();
        sender.expectValues(served);
      }
    }

    silent.forEach(RealServer::resume);
    for (Client client : groups.stream().flatMap(List::stream).toList()) {
      await()
          .pollDelay(Duration.ZERO)
          .pollInSameThread()
          .untilAsserted(() -> client.readsRight(KEYS.subList(0, 1)));
      client.readsRight(KEYS);
    }
  }

  private int impatientRouter(Protocol protocol, List<RealServer> servers) {
    return rig.router(
        protocol, Rig.pool(Rig.ports(servers), STORE, Duration.ofSeconds(2), null, 0));
  }

  /** Three, so that one of the others shares the first one's thread and its links. */
  private List<Client> connect(Form form, int port) {
    List<Client> clients =
        Stream.generate(() -> new Client(form, rig.connect(port))).limit(3).toList();
    for (Client client : clients) {
      if (form == Form.RESP3) {
        assertThat(client.wire.call("HELLO", "3")).startsWith("%");
      }
      for (String key : KEYS) {
        client.wire.send(form.set(key, "<" + key + ">"));
        assertThat(form.read(client.wire)).isNotEqualTo("error");
      }
    }
    return clients;
  }
}
