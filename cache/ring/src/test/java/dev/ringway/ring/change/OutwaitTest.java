package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.LEASE;
import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.Placement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutwaitTest {
  private final Outwait outwait = new Outwait(cache(4));

  @Test
  void itTakesMoreThanHalfTheMarkersAndMoreThanALease() {
    IntStream.of(1, 2, 3).forEach(server -> outwait.marked(address(server), 0));
    assertThat(outwait.needsConfirming(address(1), LEASE)).isFalse();
    assertThat(outwait.needsConfirming(address(1), 2 * LEASE)).isTrue();
    IntStream.of(1, 2).forEach(server -> outwait.confirmed(address(server), 2 * LEASE));
    assertThat(outwait.isOver()).isFalse();
    outwait.confirmed(address(3), 2 * LEASE);
    assertThat(outwait.isOver()).isTrue();
  }

  @Test
  void theMarkersMustStandThroughTheSameLease() {
    IntStream.of(1, 2).forEach(server -> outwait.marked(address(server), 0));
    IntStream.of(1, 2).forEach(server -> outwait.confirmed(address(server), 2 * LEASE));
    outwait.marked(address(3), 2 * LEASE);
    outwait.confirmed(address(3), 4 * LEASE);
    assertThat(outwait.isOver()).isFalse();
    assertThat(outwait.needsConfirming(address(1), 4 * LEASE)).isTrue();
  }

  @Test
  void releaseNeedsMostOfTheOldServersAndMostOfTheNew() {
    RingState release =
        Changes.apply(cache(1), Placement.DEFAULT, List.of(server(2)))
            .advance()
            .advance()
            .advance();
    assertThat(Outwait.isQuorum(release, address(1)::equals)).isFalse();
    assertThat(Outwait.isQuorum(release, address(2)::equals)).isFalse();
    assertThat(Outwait.isQuorum(release, address -> true)).isTrue();
  }
}
