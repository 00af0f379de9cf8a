package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalsTest {
  @Test
  void numbersOfEveryLengthAreWrittenAndReadAsTheJdkDoes() {
    Random random = new Random(1);
    LongStream.concat(
            LongStream.of(0, -1, 9, 10, 99, 100, 999, 1000, Long.MIN_VALUE, Long.MAX_VALUE),
            random.longs(5000).map(number -> number >> random.nextInt(64)))
        .forEach(
            number -> {
              Output out = new Output();
              out.writeDecimal(number);
              assertThat(text(out)).isEqualTo(Long.toString(number));
              assertThat(Decimals.parseCanonical(out.bytes(), 0, out.size())).isEqualTo(number);
              out.clear();
              out.writeUnsigned(number);
              assertThat(text(out)).isEqualTo(Long.toUnsignedString(number));
              assertThat(Decimals.parseUnsigned(out.bytes(), 0, out.size())).isEqualTo(number);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "1x", "18446744073709551616", "28446744073709551616"})
  void refusesWhatIsNoUnsignedNumber(String text) {
    assertThatThrownBy(() -> Decimals.parseUnsigned(text.getBytes(US_ASCII), 0, text.length()))
        .isInstanceOf(Decimals.NotANumber.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "-0", "01", "+1", "9223372036854775808", "-9223372036854775809"})
  void refusesWhatRedisTakesForNoInteger(String text) {
    assertThatThrownBy(() -> Decimals.parseCanonical(text.getBytes(US_ASCII), 0, text.length()))
        .isInstanceOf(Decimals.NotANumber.class);
  }

  private static String text(Output out) {
    return new String(out.bytes(), 0, out.size(), US_ASCII);
  }
}
