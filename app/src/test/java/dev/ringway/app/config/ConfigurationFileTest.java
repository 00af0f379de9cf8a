package dev.ringway.app.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.input.UserException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people really save them, in either format. */
class ConfigurationFileTest extends ConfigFiles {
  private static final String RINGWAY =
      "pools:\n  p:\n    backend: redis\n    resp_listen: 2\n    hash: md5\n    servers:\n    - a:1\n";
  private static final String TWEMPROXY =
      "p:\n  redis: true\n  listen: 127.0.0.1:2\n  hash: md5\n  servers:\n  - a:1:1 first\n";

  @ParameterizedTest
  @ValueSource(strings = {RINGWAY, TWEMPROXY})
  void theWayAFileWasSavedMakesNoDifference(String clean) {
    List<String> untidy =
        List.of(
            clean.replace("\n", "\r\n"),
            "\uFEFF" + clean,
            "---\n# comment\n" + clean.replace("\n", "  \n\n"),
            clean.strip(),
            clean.replace(": ", ":\t"),
            clean.replace("\n", "\t\n"),
            clean.replace("\n", "\t# comment\n"),
            clean.replace("\n", "\n\t\n"),
            clean
                .replace("hash: md5", "Hash: MD5")
                .replace("pools", "Pools")
                .replace("true", "True"));
    assertThat(untidy).allSatisfy(file -> assertThat(route(file)).isEqualTo(route(clean)));
    assertThat(load(clean.getBytes(UTF_16)).routes()).containsExactly(route(clean));
  }

  @Test
  void brokenYamlIsRefusedWithItsLine() {
    assertThat(refusal(TWEMPROXY.replace("  hash", "\thash")))
        .contains("line 4: ", "indent with spaces");
    assertThat(refusal(TWEMPROXY.replace("  hash", " hash"))).contains("line 4: ", "indentation");
    assertThat(refusal(TWEMPROXY + "   - b:1:1\n"))
        .contains("line 6: ", "runs on into the next line");
    assertThat(refusal(TWEMPROXY + "\0")).contains("line 7: ", "control character");
    assertThat(refusal("\n# nothing\n")).contains("empty");
    assertThat(refusal(TWEMPROXY.replace("hash: ", "hash:\u00a0")))
        .contains("line 4: ", "no-break space");
    assertThat(refusal(TWEMPROXY.replace("first", "first\u00a0")))
        .contains("line 6: ", "no-break space");
    assertThat(refusal("just words")).contains("line 1: ", "'key: value'");
  }

  @Test
  void filesBeyondTheLimitsAreRefused() {
    assertThat(refusal("a: " + "[".repeat(100_000))).contains("nested over 16");
    assertThat(refusal("#".repeat(3 << 20))).contains("over 2 MiB");
    assertThatThrownBy(() -> load(new byte[] {'a', ':', ' ', (byte) 0xe9, '\n'}))
        .hasMessageContaining("save it as UTF-8");
    assertThatThrownBy(() -> ConfigurationFile.read(folder.resolve("absent"), 1, Scope.EVERYTHING))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("no such file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis_auth: *hunter2",
        "redis_auth: 'hunter2",
        "redis_auth: [hunter2]",
        "redis_auth: hunter2: x",
        "redis_auth:hunter2",
        "redis_auth:hunter2: x",
        "redis_auht: hunter2",
        "redis_auth: hunter2\n  redis_auth: hunter2",
        "timeout: 1\n    redis_auth:hunter2",
        "- redis://:hunter2@b:1:1"
      })
  void noMessageQuotesAPassword(String mistake) {
    assertThat(refusal(TWEMPROXY + "  " + mistake + "\n"))
        .contains("line")
        .doesNotContain("hunter2");
  }

  @Test
  void aMessageStaysOneLineOfPlainText() {
    assertThat(refusal(TWEMPROXY + "  timeout: \"1\\n\\e[2J\"")).contains("'1??[2J'");
  }
}
