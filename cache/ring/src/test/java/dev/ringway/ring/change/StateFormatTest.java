package dev.ringway.ring.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateFormatTest {
  /** Users have such texts in ZooKeeper. Never edit this one; a new format gets one of its own. */
  private static final String VERSION_1 =
      """
      ringway-ring 1
      cluster 5f3a9c01 store 2500
      epoch 42
      leader k7%40127.0.0.1%3A4100
      fenced b%3A2
      placement KETAMA FNV1A_64 150 %7B%7D
      server a 1 1 zo%C3%AB+1
      server b 2 3
      server %2Frun%2Fc.sock 0 1
      out a%3A1
      change MOVE back
      placement RING MD5 40
      server b 2 3
      out
      end
      """;

  @Test
  void versionOneStaysReadable() {
    Server b = new Server("b", 2, 3, null);
    Members before =
        new Members(
            new Placement(Distribution.KETAMA, KeyHash.FNV1A_64, "{}", 150),
            List.of(new Server("a", 1, 1, "zoë 1"), b, new Server("/run/c.sock", 0, 1, null)),
            Set.of("a:1"));
    Members after =
        new Members(new Placement(Distribution.RING, KeyHash.MD5, null, 40), List.of(b), Set.of());
    assertThat(StateFormat.read(VERSION_1))
        .isEqualTo(
            new RingState(
                new Cluster("5f3a9c01", true, Duration.ofMillis(2500)),
                42,
                before,
                "k7@127.0.0.1:4100",
                new Change(after, Step.MOVE, true),
                Set.of("b:2")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "end", "null", "x\nend\r\n", "100%+", "%20", " é😀 ", "\0"})
  void anyNameComesBackAsItWas(String name) {
    Ring ring =
        Ring.of(Placement.DEFAULT.withHashTag(" \n"), List.of(new Server("::1", 1, 1, name)));
    RingState first = RingState.first(new Cluster(name, false, Cluster.LEASE), ring);
    RingState changing = Changes.add(first.withLeader(name), new Server(name, 2, 7, null));
    for (RingState state : List.of(first, changing)) {
      assertThat(StateFormat.write(state)).isASCII();
      assertThat(StateFormat.read(StateFormat.write(state))).isEqualTo(state);
    }
  }

  @Test
  void aTextThatIsCutShortOrLacksAPartIsDamaged() {
    for (int length = 0; length < VERSION_1.strip().length(); length++) {
      assertDamaged(VERSION_1.substring(0, length));
    }
    VERSION_1
        .lines()
        .filter(line -> !line.startsWith("server"))
        .forEach(line -> assertDamaged(VERSION_1.replace(line + "\n", "")));
  }

  @ParameterizedTest
  @CsvSource({
    "epoch 42,epoch x",
    "KETAMA,KETCHUP",
    "%7B,%G",
    "b 2 3,b 2 0",
    "2500,0",
    "2500,9223372036854775807",
    "MOVE,FLY",
    "store,stork",
    "back,bakc"
  })
  void aWrongWordIsDamage(String right, String wrong) {
    assertDamaged(VERSION_1.replace(right, wrong));
  }

  @Test
  void aLaterVersionIsNamedWhateverFollows() {
    assertThatThrownBy(() -> StateFormat.read("ringway-ring 2\n{\"epoch\": 1}"))
        .isInstanceOf(StateFormat.Unreadable.class)
        .hasMessageContainingAll("format 2", "the release that wrote it");
  }

  private static void assertDamaged(String text) {
    assertThatThrownBy(() -> StateFormat.read(text), "%s", text)
        .isInstanceOf(StateFormat.Unreadable.class)
        .hasMessageContaining("damaged");
  }
}
