package dev.ringway.session.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredSessionTest {
  private static final String VERSION_1 =
      "5301" + "0000000000000007" + "54" + "00000708" + "57" + "00000002c3a4" + "000000020102";

  @Test
  void theFormatIsThatOfVersion1() {
    var session = new StoredSession(7, 1800, Map.of("ä", new byte[] {1, 2}));

    assertThat(HexFormat.of().formatHex(session.toBytes())).isEqualTo(VERSION_1);
  }

  @Test
  void appendedChangesReadAsTheChangedSession() {
    StoredSession before = parse(VERSION_1);
    var changes = new SessionChanges(Map.of("b", new byte[] {3}), Set.of("ä"), -1);

    StoredSession after = parse(VERSION_1 + HexFormat.of().formatHex(changes.toBytes()));

    assertThat(after.toBytes()).isEqualTo(before.with(changes).toBytes());
    assertThat(after.attributes()).containsOnlyKeys("b");
    assertThat(after.timeoutSeconds()).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "5302000000000000000754000007",
        VERSION_1 + "577fffffff",
        VERSION_1 + "00",
        "5400000708"
      })
  void otherBytesAreNoSession(String hex) {
    assertThat(parse(hex)).isNull();
  }

  private static StoredSession parse(String hex) {
    return StoredSession.parse(HexFormat.of().parseHex(hex));
  }
}
