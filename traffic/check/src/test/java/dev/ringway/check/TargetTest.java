package dev.ringway.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "10.0.0.1, 10.0.0.1, 10.0.0.1",
    "10.0.0.1:81, 10.0.0.1:81, 10.0.0.1:81",
    "FD00:0::1, fd00::1, [fd00::1]",
    "[fd00::1], fd00::1, [fd00::1]",
    "[fd00::1]:81, [fd00::1]:81, [fd00::1]:81",
    "http://10.0.0.1/, 10.0.0.1:80, 10.0.0.1",
    "HTTPS://10.0.0.1, 10.0.0.1:443, 10.0.0.1"
  })
  void everySpellingHasOneName(String text, String name, String hostHeader) {
    assertThat(Target.parse(text)).hasToString(name);
    assertThat(Target.parse(text).authority()).isEqualTo(hostHeader);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost",
        "10.0.1",
        "010.0.0.1",
        "10.0.0.256",
        "10.0.0.1:0",
        "10.0.0.1:65536",
        "0.0.0.0",
        "224.0.0.1",
        "fe80::1%eth0",
        "1::2::3",
        "10.0.0.1; flush ruleset",
        "http://me:secret@10.0.0.1"
      })
  void whatIsNotOneMachinesAddressIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Target.parse(text))
        .withMessageNotContaining("secret");
  }

  /** Hiding a password must not take time in the square of the length. */
  @Test
  void aVeryLongTextIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> Target.parse("x".repeat(1 << 20)));
  }
}
