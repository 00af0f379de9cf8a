package dev.ringway.handover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.Wire;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class MetaAndBinaryMovesTest {
  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED"})
  void metaAndBinaryCommandsWorkOnMovingKeys(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party party = site.party();
      Member added = site.newMember();
      List<String> keys = site.keysOf(added, 100);
      Client client = site.client(party, Protocol.MEMCACHED);
      keys.forEach(key -> client.set(key, "10"));
      Wire meta = client.wire();
      Wire binary = site.client(party, Protocol.MEMCACHED).wire();
      String odd = "{" + keys.get(0) + "} \r\n\0";
      long oldToken = Packet.set(odd, "odd").ask(binary).token();
      meta.ask("md " + keys.get(1) + " I\r\n");
      meta.ask("md " + keys.get(2) + "\r\n");
      assertThat(meta.ask("mg " + keys.get(2) + " N300\r\n")).isEqualTo("HD W\r\n");

      site.beginAdding(party, added, 1);

      assertThat(meta.ask("mg " + base64(odd) + " b k v\r\n"))
          .isEqualTo("VA 3 k" + base64(odd) + " b\r\nodd\r\n");
      assertThat(Packet.set(odd, "lost").with(0, oldToken).ask(binary).status()).isEqualTo(0x02);
      long token = Packet.get(odd).ask(binary).token();
      assertThat(meta.ask("ms " + base64(odd) + " 3 b q C" + token + "\r\nnew\r\nmn\r\n"))
          .isEqualTo("MN\r\n");
      // A stale value and a place that is held for one must not arrive as fresh values.
      assertThat(meta.ask("mg " + keys.get(1) + " v\r\n")).isEqualTo("EN\r\n");
      assertThat(meta.ask("mg " + keys.get(2) + " N300\r\n")).isEqualTo("HD W\r\n");
      assertThat(meta.ask("mg " + keys.get(2) + " N300\r\n")).isEqualTo("HD Z\r\n");
      assertThat(meta.ask("mg " + keys.get(3) + " v N300\r\n")).isEqualTo("VA 2\r\n10\r\n");
      assertThat(meta.ask("ma " + keys.get(4) + " v N0 D5\r\n")).isEqualTo("VA 2\r\n15\r\n");
      Packet increment =
          Packet.request(Packet.INCREMENT, Packet.ints(0, 1, 0, 0, 0), keys.get(5), "");
      assertThat(increment.ask(binary).value()).isEqualTo(Packet.ints(0, 11));
      Packet add = Packet.request(Packet.ADD, Packet.ints(0, 0), keys.get(6), "lost");
      assertThat(add.ask(binary).status()).isEqualTo(0x02);
      assertThat(meta.ask("md " + base64(keys.get(7)) + " b\r\n")).isEqualTo("HD\r\n");
      assertThat(meta.ask("md " + base64(Marker.KEY) + " b q\r\n")).contains("is reserved");
      assertThat(Packet.get(Marker.KEY).ask(binary).status()).isNotZero();
      assertThat(site.state().change()).isNotNull();

      site.finish(party);
      assertThat(client.getAll(keys.subList(3, 8))).containsExactly("10", "15", "11", "10", null);
      assertThat(Packet.get(odd).ask(site.client(added, Protocol.MEMCACHED).wire()).value())
          .isEqualTo("new");
    }
  }

  @Test
  void memcachedsTokensAreSaltedAlikeInEveryProtocol() throws Exception {
    try (Site site = Site.of(Backend.MEMCACHED, 1)) {
      Party party = site.party();
      Wire text = site.client(party).wire();
      Wire binary = site.client(party).wire();
      long token = Packet.set("k", "1").ask(binary).token();

      assertThat(Packet.get("k").ask(site.client(site.members.get(0)).wire()).token())
          .isNotIn(0L, token);
      assertThat(text.ask("gets k\r\n")).startsWith("VALUE k 0 1 " + token + "\r\n");
      assertThat(text.ask("mg k Oc1 c v\r\n")).isEqualTo("VA 1 Oc1 c" + token + "\r\n1\r\n");
      assertThat(text.ask("me k\r\n")).contains(" cas=" + token + " ");
      assertThat(text.ask("ms k 1 ME c\r\n2\r\n")).isEqualTo("NS c0\r\n");
      assertThat(text.ask("ma k C" + token + "\r\n")).isEqualTo("HD\r\n");
      assertThat(text.ask("md k C" + token + "\r\n")).isEqualTo("EX\r\n");
      assertThat(text.ask("ma k C0\r\n")).isEqualTo("HD\r\n");
      assertThat(Packet.get("k").ask(binary).token()).isGreaterThan(token);
    }
  }

  private static String base64(String key) {
    return Base64.getEncoder().encodeToString(key.getBytes(ISO_8859_1));
  }
}
