package dev.ringway.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContinuumTest {
  private final Server a = Rings.server(1, 1);
  private final Server b = Rings.server(2, 1);

  @Test
  void aHashBelongsToThePointAtOrAfterItAndWrapsAround() {
    Map<Server, Integer> positions = Map.of(a, 100, b, 0xf0000000);
    Layout layout =
        Continuum.of(List.of(a, b), List.of(b, a), server -> IntStream.of(positions.get(server)));
    assertThat(IntStream.of(0, 100, 101, 0xf0000000, 0xf0000001, 0xffffffff).map(layout::ownerOf))
        .containsExactly(0, 0, 1, 1, 0, 0);
  }

  @Test
  void precedenceDecidesASharedPosition() {
    Layout layout = Continuum.of(List.of(a, b), List.of(b, a), server -> IntStream.of(7));
    assertThat(IntStream.of(0, 7, 8).map(layout::ownerOf)).containsOnly(1);
  }
}
