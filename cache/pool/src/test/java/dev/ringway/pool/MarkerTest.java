package dev.ringway.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.ring.change.StateFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkerTest {
  private static final String SOUND =
      """
      id run
      ringway-ring 1
      cluster c cache 3000
      epoch 7
      leader 1%40h%3A9
      fenced
      placement MODULO XXH3 150
      server a 1 1
      server b 2 3
      out a%3A1
      end
      """;

  @ParameterizedTest
  @CsvSource({"h%3A9,h", "h%3A9,h%3Ax", "b 2 3,a 1 1", "b 2 3,b 2 2147483647", "out,out b%3A2"})
  void aStateThatNoPartyCouldRunIsDamaged(String right, String wrong) {
    assertThat(Marker.parse(SOUND).state().epoch()).isEqualTo(7);
    assertThatThrownBy(() -> Marker.parse(SOUND.replace(right, wrong)))
        .isInstanceOf(StateFormat.Unreadable.class);
  }
}
