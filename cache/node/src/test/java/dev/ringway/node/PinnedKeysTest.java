package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Pinned;
import dev.ringway.testkit.Wire;
import org.junit.jupiter.api.Test;

class PinnedKeysTest {
  private static final String LARGE = "v".repeat(500_000);

  @Test
  void aFullShareRefusesWritesWholeInBothProtocols() {
    try (TestNode node = new TestNode()) {
      Wire resp = node.connect();
      int count = 0;
      while (resp.call("SET", Pinned.PREFIX + count, LARGE).startsWith("+OK")) {
        count++;
      }
      String refused = Pinned.PREFIX + count;
      String error = "-OOM " + Pinned.FULL + "\r\n";
      resp.call("SET", "plain", LARGE);

      assertThat(resp.call("SET", refused, LARGE)).isEqualTo(error);
      assertThat(resp.call("RENAME", "plain", refused)).isEqualTo(error);
      assertThat(resp.call("MSET", "first", "1", refused, LARGE)).isEqualTo(error);
      assertThat(node.connect().ask("set %s 0 0 500000\r\n%s\r\n".formatted(refused, LARGE)))
          .isEqualTo("SERVER_ERROR " + Pinned.FULL + "\r\n");
      assertThat(resp.call("EXISTS", "plain")).isEqualTo(":1\r\n");
      assertThat(resp.call("EXISTS", "first", refused)).isEqualTo(":0\r\n");
      assertThat(resp.call("INFO", "memory")).containsPattern("pinned_bytes:\\d{8}\r");
    }
  }
}
