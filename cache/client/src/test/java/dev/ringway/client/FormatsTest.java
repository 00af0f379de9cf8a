package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.client.codec.JsonCodec;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;

/** What is stored must stay readable, and bad settings name their fix. */
class FormatsTest {
  record User(String name, List<Integer> friends) {}

  @Test
  void anEntryHasTheBytesOfVersionOne() {
    String hex =
        "01"
            + "81"
            + "c8"
            + "0000000000000009"
            + "0000000000000400"
            + "00000010"
            + "0000000000000007"
            + "0000000000000300"
            + "6869";
    Entry entry = new Entry(Entry.Kind.VALUE, 200, 9, 1024, 16, 7, 768, "hi".getBytes(UTF_8));
    assertThat(HexFormat.of().formatHex(bytesOf(entry))).isEqualTo(hex);
    assertThat(Entry.parse(bytesOf(entry), 0, entry.length()))
        .usingRecursiveComparison()
        .isEqualTo(entry);
  }

  @Test
  void anyBytesParseToAnEntryThatWritesThemAgain() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = new byte[random.nextInt(50)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] =
            (byte) (i % 2 == 0 && at > 1 ? 0 : random.nextInt(4) | (random.nextInt(2) << 7));
      }
      assertThat(bytesOf(Entry.parse(bytes, 0, bytes.length))).isEqualTo(bytes);
    }
  }

  private static byte[] bytesOf(Entry entry) {
    byte[] bytes = new byte[entry.length()];
    entry.writeInto(bytes, 0);
    return bytes;
  }

  @Test
  void keysKeepTheirNamesOnTheServers() {
    assertThat(Rig.serverKey("users", "42")).isEqualTo("rw/users/42");
    assertThat(Rig.serverKey("a/b", "{é}:я")).isEqualTo("rw/a%2fb/%7b%e9%7d%3a%u044f");
    assertThat(Rig.serverKey("n".repeat(65), "k".repeat(160))).matches("rw/=[0-9a-f]{64}/k{160}");
    assertThat(ServerKeys.ofCache("users").ofGeneration(7))
        .asString(US_ASCII)
        .isEqualTo("rw/users/!7-generation");
  }

  @Test
  void jsonReadsWhatANewerClassWrote() {
    User user = new User("Zoë", List.of(1, 2));
    assertThat(
            Codecs.json(User.class)
                .decode("{\"name\":\"Zoë\",\"friends\":[1,2],\"age\":3}".getBytes(UTF_8)))
        .isEqualTo(user);
    Codec<List<User>> lists = JsonCodec.of(new TypeReference<>() {});
    assertThat(lists.decode(lists.encode(List.of(user)))).containsExactly(user);
  }

  @Test
  void textRefusesBytesThatAreNoUtf8() {
    assertThat(Codecs.text().decode(Codecs.text().encode("a\ufffdb"))).isEqualTo("a\ufffdb");
    assertThatThrownBy(() -> Codecs.text().decode(new byte[] {-1})).hasMessageContaining("UTF-8");
  }

  @Test
  void compressionIsUsedOnlyWhereItPaysAndRefusesDamage() {
    Codec<byte[]> codec = Codecs.bytes().compressed();
    byte[] noise = new byte[5000];
    new Random(1).nextBytes(noise);
    for (byte[] value : List.of(new byte[0], new byte[100], new byte[5000], noise)) {
      assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
    }
    byte[] packed = codec.encode(new byte[5000]);
    assertThat(packed).hasSizeLessThan(100);
    assertThat(codec.encode(noise)).hasSize(5001);
    assertThatThrownBy(() -> codec.decode(Arrays.copyOf(packed, packed.length - 5)))
        .isInstanceOf(UncheckedIOException.class);
    assertThatThrownBy(() -> codec.decode("plain".getBytes(UTF_8)))
        .hasMessageContaining("compressing");
  }

  @Test
  void badSettingsAreRefusedWithTheirFix() {
    assertThatThrownBy(() -> RingwayClient.builder().connect()).hasMessageContaining("call nodes");
    for (String address : List.of("host", "host:0", "a:1,b:2", "redis://host:1", "")) {
      assertThatThrownBy(() -> RingwayClient.builder().redis(address))
          .hasMessageContaining("write host:port");
    }
    assertThatThrownBy(() -> RingwayClient.builder().nodes("a:1").redis("b:1"))
        .hasMessageContaining("in one call");
    assertThatThrownBy(() -> RingwayClient.builder().nodes("a:1", "a:1").connect())
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> RingwayClient.builder().timeout(Duration.ZERO))
        .hasMessageContaining("use 2 ms");
  }
}
