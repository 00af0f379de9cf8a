package dev.ringway.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextbookTest {
  @ParameterizedTest
  @CsvSource({"3, 0", "4, 3"})
  void moduloPutsTheHash3258171OnServer(int servers, int owner) {
    Layout modulo = Layout.of(Placement.of(Distribution.MODULO), Rings.servers(servers));
    assertThat(modulo.ownerOf(3_258_171)).isEqualTo(owner);
  }

  @ParameterizedTest
  @CsvSource({"MODULO, 0.75, 0.01", "RING, 0.25, 0.04", "RENDEZVOUS, 0.25, 0.01"})
  void growingFromThreeServersToFourMoves(Distribution distribution, double share, double error) {
    Placement placement = Placement.of(distribution);
    List<String> moved =
        Rings.movedKeys(Ring.of(placement, Rings.servers(3)), Ring.of(placement, Rings.servers(4)));
    assertThat((double) moved.size() / Rings.KEYS.size()).isCloseTo(share, within(error));
  }

  @Test
  void moreVirtualNodesEvenOutTheClassicRing() {
    assertThat(keysOfBusiestOfTen(1)).isGreaterThan(3_000);
    assertThat(keysOfBusiestOfTen(150)).isLessThan(2_500);
    assertThat(keysOfBusiestOfTen(10_000)).isLessThan(2_150);
  }

  @Test
  void virtualNodesFollowWeight() {
    Ring ring =
        Ring.of(Placement.of(Distribution.RING), List.of(Rings.server(1, 1), Rings.server(2, 3)));
    assertThat(Collections.frequency(Rings.owners(ring), ring.servers().get(1).label()))
        .isCloseTo(15_000, within(1_000));
  }

  private static int keysOfBusiestOfTen(int points) {
    Ring ring =
        Ring.of(Placement.of(Distribution.RING).withPointsPerServer(points), Rings.servers(10));
    List<String> owners = Rings.owners(ring);
    return ring.servers().stream()
        .mapToInt(server -> Collections.frequency(owners, server.label()))
        .max()
        .orElseThrow();
  }
}
