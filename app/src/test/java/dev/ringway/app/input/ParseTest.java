package dev.ringway.app.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParseTest {
  @ParameterizedTest
  @CsvSource({
    "1g, 1073741824", "1G, 1073741824", "1gb, 1073741824", "1 GiB, 1073741824", "1Gi, 1073741824",
    "512m, 536870912", "1.5k, 1536", "2T, 2199023255552", "100, 100", "100b, 100"
  })
  void sizesArePowersOf1024HoweverTheyAreSpelled(String text, long bytes) {
    assertThat(Parse.size(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "g", "-1g", "1,5g", "1x", "1gg", "999999999999999t"})
  void whatIsNotASizeIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Parse.size(text))
        .withMessageContaining(text);
  }

  @ParameterizedTest
  @CsvSource({"400ms, 400", "1.5s, 1500", "2 S, 2000", "1m, 60000", "0.1ms, 1"})
  void timesHaveUnitsAndNeverRoundDownToNothing(String text, long millis) {
    assertThat(Parse.duration(text)).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"400", "0s", "-1s", "1 fortnight"})
  void aTimeThatIsAmbiguousOrNotPositiveIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Parse.duration(text))
        .withMessageContaining("like 400ms");
  }
}
