package dev.ringway.router;

import static dev.ringway.router.RandomMetaCommands.WRONG_TOKEN;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.router.SameRepliesTest.Subject;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Meta commands and the binary protocol, on a node and through a router over three servers. */
@ParameterizedClass
@EnumSource(Subject.class)
class MetaAndBinaryTest {
  private static final Packet NOOP = Packet.request(Packet.NOOP, "", "", "");

  @RegisterExtension final Rig rig = new Rig();
  @Parameter Subject subject;
  private int port;
  private Wire client;

  @BeforeEach
  void start() {
    port = subject.start(rig, Protocol.MEMCACHED, RealServer::memcached);
    client = rig.connect(port);
  }

  @Test
  void metaCommandsGetMemcachedsReplies() {
    compare(
        RandomMetaCommands.META_KEYS,
        new RandomMetaCommands(1)::meta,
        MetaAndBinaryTest::tokenOf,
        MetaAndBinaryTest::repliesInText);
  }

  @Test
  void textCommandsWithTokensGetMemcachedsReplies() {
    compare(
        RandomMetaCommands.TEXT_KEYS,
        new RandomMetaCommands(3)::text,
        MetaAndBinaryTest::tokenOf,
        MetaAndBinaryTest::repliesInText);
  }

  private static long tokenOf(Wire server, String key) {
    String reply = server.ask("mg " + key + " c u\r\n");
    return reply.startsWith("HD") ? Long.parseLong(reply.split("[c \r]+", -1)[1]) : 0;
  }

  /** Without what differs between any two servers: tokens, and the last digits of times. */
  private static List<String> repliesInText(Wire server) {
    List<String> replies = new ArrayList<>();
    for (String reply = server.ask("mn\r\n");
        !reply.equals("MN\r\n");
        reply = server.readMemcached()) {
      replies.add(
          reply
              .replaceAll(" c[1-9]\\d*", " c1")
              .replaceAll(" l\\d+", " l0")
              .replaceAll("(VALUE \\w \\d+ \\d+) \\d+", "$1 token")
              .replaceAll("( t\\d+)\\d{3}", "$1k"));
    }
    return replies;
  }

  @Test
  void binaryCommandsGetMemcachedsReplies() {
    compare(
        RandomMetaCommands.BINARY_KEYS,
        new RandomMetaCommands(2)::binary,
        (server, key) -> Packet.get(key).ask(server).token(),
        server -> {
          List<Object> replies = new ArrayList<>();
          for (Packet reply = NOOP.ask(server);
              reply.opcode() != Packet.NOOP;
              reply = Packet.read(server)) {
            replies.add(reply.with(reply.opaque(), Long.signum(reply.token())));
          }
          return replies;
        });
  }

  private void compare(
      List<String> keys,
      Supplier<Function<Map<String, Long>, String>> requests,
      BiFunction<Wire, String, Long> tokenOf,
      Function<Wire, List<?>> replies) {
    Wire real = rig.connect(rig.own(RealServer.memcached()).port());
    Random cuts = new Random(3);
    for (int round = 0; round < 300; round++) {
      var pipeline = Stream.generate(requests).limit(1 + cuts.nextInt(40)).toList();
      String sent = "";
      for (Wire server : List.of(client, real)) {
        Map<String, Long> tokens =
            keys.stream().collect(toMap(key -> key, key -> tokenOf.apply(server, key)));
        tokens.replaceAll((key, token) -> token == 0 ? WRONG_TOKEN : token);
        sent = pipeline.stream().map(request -> request.apply(tokens)).collect(joining());
        for (int from = 0, to; from < sent.length(); from = to) {
          to = Math.min(sent.length(), from + 1 + cuts.nextInt(round % 2 == 0 ? 40 : 4000));
          server.send(sent.substring(from, to));
        }
      }
      assertThat(replies.apply(client)).as(sent).isEqualTo(replies.apply(real));
    }
  }

  @Test
  void oneOfFiftyClientsIsToldToFillAMissingKey() {
    List<Wire> clients = Stream.generate(() -> rig.connect(port)).limit(50).toList();
    clients.forEach(each -> each.send("mg k v N30\r\n"));
    assertThat(clients.stream().map(Wire::readMemcached).toList())
        .containsOnly("VA 0 W\r\n\r\n", "VA 0 Z\r\n\r\n")
        .containsOnlyOnce("VA 0 W\r\n\r\n");
  }

  @Test
  void allThreeProtocolsShareItemsAndTokens() {
    long token = Packet.set("k", "v").ask(rig.connect(port)).token();
    assertThat(client.ask("gets k\r\n")).startsWith("VALUE k 0 1 " + token + "\r\n");
    assertThat(client.ask("mg aw== b c\r\n")).isEqualTo("HD c" + token + "\r\n");
    assertThat(client.ask("me k\r\n")).contains(" cas=" + token + " ");
    assertThat(client.ask("cas k 0 0 1 " + token + "\r\nw\r\n")).isEqualTo("STORED\r\n");
  }

  @Test
  void laterTokensOfAKeyAreLarger() {
    assertThat(Stream.generate(() -> Packet.set("k", "v").ask(client).token()).limit(100).toList())
        .isSorted();
  }

  @Test
  void metaRequestsThatWouldConfuseMemcachedShiftNoReplies() {
    client.ask("ms k 2\r\nok\r\n");
    for (String bad :
        List.of(
            "ms " + "k".repeat(251) + " 4\r\nmd k\r\n",
            "ms a 4 b c f h k l q s t u v I O P L T0 F0 N0\r\nmd k\r\n",
            "mg a P" + "x".repeat(20_000) + "\r\n",
            "ms YQ== 2000000 b q\r\n" + "md k\r\n\r\n".repeat(250_000) + "\r\n",
            "ms a 1 q\r\nabc",
            "ms a\r\n")) {
      assertThat(client.ask(bad + "mg k v\r\n")).contains("ERROR");
      assertThat(client.readMemcached()).isEqualTo("VA 2\r\nok\r\n");
    }
    // The key holds a whole reply, which memcached would return as it is.
    assertThat(client.ask("mg DQpFTg0K b s k N30 t\r\nmg k v\r\n"))
        .matches("HD s0 kDQpFTg0K b t\\d+ W\r\n");
    assertThat(client.readMemcached()).isEqualTo("VA 2\r\nok\r\n");
    assertThat(client.ask("me DQpFTg0K b\r\nmg k v\r\n")).startsWith("CLIENT_ERROR");
    assertThat(client.readMemcached()).isEqualTo("VA 2\r\nok\r\n");
  }

  @Test
  void badBinaryRequestCostsOnlyItself() {
    Packet.set("k", "ok").ask(client);
    Packet.set("big", "old").ask(client);
    Map.of(
            Packet.set("big", "v".repeat(2_000_000)), 0x03,
            Packet.set("k".repeat(251), "v"), 0x04,
            Packet.set(" ".repeat(187), "v"), 0x04,
            Packet.request(Packet.SET, "", "k", "v"), 0x04,
            Packet.get(""), 0x04,
            Packet.request(0x21, "", "PLAIN", "\0user\0secret"), 0x81)
        .forEach(
            (bad, status) -> {
              assertThat(bad.ask(client).status()).isEqualTo(status);
              assertThat(Packet.get("k").ask(client).value()).isEqualTo("ok");
            });
    assertThat(Packet.get("big").ask(client).status()).isEqualTo(0x01);
    assertThat(Packet.set(" ".repeat(186), "v").ask(client).status()).isZero();

    client.send("get k\r\n".repeat(4));
    assertThat(Packet.read(client).status()).isEqualTo(0x04);
    assertThat(client.closedByPeer()).isTrue();
  }
}
