package dev.ringway.app.locate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocatorTest {
  private final Ring ring =
      Ring.of(
          Placement.DEFAULT, List.of(new Server("a", 1, 1, null), new Server("b", 1, 1, "named")));

  @Test
  void keysPassThroughAsBytes() throws IOException {
    String key = "\u00ff\0 a\tb\rc";
    assertThat(locate(key + "\n")).isEqualTo(lineFor(key));
  }

  @Test
  void byteOrderMarksCarriageReturnsAndBlankLinesAreNotKeys() throws IOException {
    assertThat(locate("\u00ef\u00bb\u00bfa\r\n\r\n\nb")).isEqualTo(lineFor("a") + lineFor("b"));
    assertThat(locate("")).isEmpty();
  }

  @Test
  void linesThatStraddleReadsStayWhole() throws IOException {
    List<String> keys = IntStream.range(0, 300_000).mapToObj(i -> "key:" + i).toList();
    assertThat(locate(String.join("\r\n", keys)))
        .isEqualTo(keys.stream().map(this::lineFor).collect(Collectors.joining()))
        .contains("\ta:1\n", "\tnamed\n");
  }

  @Test
  void anEndlessLineIsRefused() {
    assertThatThrownBy(() -> locate("a\n" + "x".repeat(1 << 20))).hasMessageContaining("line 2");
  }

  private String lineFor(String key) {
    int owner = ring.ownerOf(key.getBytes(ISO_8859_1), 0, key.length());
    return key + "\t" + ring.servers().get(owner).label() + "\n";
  }

  @Test
  void jsonHasEveryKeyWhateverItsBytes() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Locator(ring, out, true)
        .locateAll(new ByteArrayInputStream("\"\303\251\n\377".getBytes(ISO_8859_1)));
    assertThat(out.toString(ISO_8859_1).lines())
        .map(line -> line.substring(0, line.indexOf(",\"server\"")))
        .containsExactly(
            "{\"key\":\"\\\"\\u00e9\",\"keyBase64\":\"IsOp\"",
            "{\"key\":null,\"keyBase64\":\"/w==\"");
  }

  private String locate(String input) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Locator(ring, out, false).locateAll(new ByteArrayInputStream(input.getBytes(ISO_8859_1)));
    return out.toString(ISO_8859_1);
  }
}
