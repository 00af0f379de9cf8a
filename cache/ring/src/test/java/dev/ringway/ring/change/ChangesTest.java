package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.growing;
import static dev.ringway.ring.change.States.server;
import static dev.ringway.ring.change.States.servers;
import static dev.ringway.ring.change.States.store;
import static dev.ringway.ring.change.States.withOut;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private static final RingState THREE = cache(3);

  @Test
  void aChangeEndsWithTheMembersAskedFor() {
    assertThat(finish(Changes.add(THREE, server(4))).servers()).isEqualTo(servers(4));
    assertThat(finish(Changes.remove(THREE, address(3))).servers()).isEqualTo(servers(2));
    assertThat(finish(Changes.reweight(THREE, address(2), 5)).servers())
        .extracting(Server::weight)
        .containsExactly(1, 5, 1);
    Placement ketama = Placement.of(Distribution.KETAMA);
    assertThat(finish(Changes.apply(THREE, ketama, servers(5))))
        .isEqualTo(new Members(ketama, servers(5), Set.of()));
  }

  @Test
  void anAbortDropsAChangeThatHasMovedNothing() {
    for (Step step : List.of(Step.PREPARE, Step.GATHER)) {
      RingState aborted = Changes.abort(growing(step));
      assertThat(aborted.change()).isNull();
      assertThat(aborted.members()).isEqualTo(THREE.members());
    }
  }

  @Test
  void anAbortInMoveTurnsRoundWithoutPreparing() {
    RingState back = Changes.abort(growing(Step.MOVE));
    assertThat(back.step()).isEqualTo(Step.MOVE);
    assertThat(back.source().servers()).isEqualTo(servers(4));
    assertThat(finish(back)).isEqualTo(THREE.members());
  }

  @Test
  void aServerThatIsOutStaysOutUntilItIsRemoved() {
    RingState state = withOut(THREE, 3);
    assertThat(finish(Changes.add(state, server(4))).out()).containsExactly(address(3));
    assertThat(finish(Changes.remove(state, address(3))).out()).isEmpty();
  }

  @Test
  void whatCannotWorkIsRefusedWithItsCause() {
    Server renamed = new Server("10.0.0.1", 1, 1, "other");
    assertRefused(() -> Changes.add(THREE, server(2)), "10.0.0.2:1 is already in the ring");
    assertRefused(() -> Changes.add(THREE, renamed), "already in the ring");
    assertRefused(() -> Changes.remove(THREE, "nobody"), "not in the ring");
    assertRefused(() -> Changes.remove(cache(1), address(1)), "the last server");
    assertRefused(() -> Changes.reweight(THREE, address(1), 0), "1 or more");
    assertRefused(() -> Changes.reweight(THREE, address(1), 1), "like that already");
    assertRefused(() -> Changes.apply(THREE, Placement.DEFAULT, List.of()), "0 servers");
    assertRefused(() -> Changes.add(growing(Step.MOVE), server(5)), "'ringway ring abort'");
    assertRefused(() -> Changes.remove(withOut(THREE, 3), address(1)), "more than a third");
    assertRefused(() -> Changes.add(Failover.fence(THREE, address(1)), server(4)), "failed over");
    assertRefused(() -> Changes.abort(THREE), "no change");
    assertRefused(() -> Changes.abort(growing(Step.RELEASE)), "every key has moved");
    assertRefused(() -> Changes.abort(Changes.abort(growing(Step.MOVE))), "already going back");
  }

  @Test
  void neitherAStoreNorMoreThanAThirdFailsOver() {
    assertRefused(() -> Failover.fence(store(3), address(1)), "'data: cache'");
    assertRefused(() -> Failover.fence(cache(2), address(1)), "more than a third");
    assertRefused(() -> Failover.fence(withOut(cache(5), 1), address(2)), "more than a third");
    assertThat(withOut(withOut(cache(6), 1), 2).members().out()).hasSize(2);
  }

  @Test
  void aNewServerThatFailsEndsItsChangeOnlyBeforeKeysMove() {
    assertThat(Failover.fence(growing(Step.GATHER), address(4)).change()).isNull();
    RingState moving = withOut(growing(Step.MOVE), 4);
    assertThat(moving.step()).isEqualTo(Step.MOVE);
    assertThat(finish(moving).out()).containsExactly(address(4));
  }

  private static Members finish(RingState state) {
    return state.change() == null ? state.members() : finish(state.advance());
  }

  private static void assertRefused(Runnable transition, String cause) {
    assertThatThrownBy(transition::run)
        .isInstanceOf(ChangeRefusedException.class)
        .hasMessageStartingWith("Cannot ")
        .hasMessageContaining(cause);
  }
}
