package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.KEYS;
import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.first;
import static dev.ringway.ring.change.States.growing;
import static dev.ringway.ring.change.States.route;
import static dev.ringway.ring.change.States.servers;
import static dev.ringway.ring.change.States.withOut;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ViewTest {
  private static final View THREE = View.of(cache(3));
  private static final View FOUR = View.of(cache(4));

  @ParameterizedTest
  @EnumSource(Distribution.class)
  void onlyTheKeysOfAServerThatIsOutMoveAndAllTheRestShareThem(Distribution distribution) {
    RingState whole = first(false, Ring.of(Placement.of(distribution), servers(6)));
    assertOnlyItsKeysMove(whole, 2, 5);
    assertOnlyItsKeysMove(withOut(whole, 2), 5, 4);
  }

  private static void assertOnlyItsKeysMove(RingState state, int server, int heirs) {
    View before = View.of(state);
    View fenced = View.of(Failover.fence(state, address(server)));
    View after = View.of(withOut(state, server));
    Set<Integer> inheriting = new HashSet<>();
    for (byte[] key : KEYS) {
      if (route(before, key) == server - 1) {
        assertThat(route(fenced, key)).isEqualTo(View.NOBODY);
        inheriting.add(route(after, key));
      } else {
        assertThat(List.of(route(fenced, key), route(after, key))).containsOnly(route(before, key));
      }
    }
    assertThat(inheriting).hasSize(heirs).doesNotContain(server - 1);
  }

  @Test
  void keysWithOneHashTagHaveOneHeir() {
    Placement tagged = Placement.of(Distribution.MODULA).withHashTag("{}");
    View view = View.of(withOut(first(false, Ring.of(tagged, servers(3))), 1));
    for (int user = 0; user < 100; user++) {
      assertThat(route(view, ("{" + user + "}:cart").getBytes(UTF_8)))
          .isEqualTo(route(view, ("{" + user + "}:name").getBytes(UTF_8)));
    }
  }

  @ParameterizedTest
  @EnumSource(Step.class)
  void onlyMovingKeysFollowTheSteps(Step step) {
    View view = View.of(growing(step));
    for (byte[] key : KEYS) {
      int from = route(THREE, key);
      int to = route(FOUR, key);
      int handover = from == to ? from : View.HANDOVER;
      assertThat(
              List.of(
                  route(view, key),
                  view.ownerOf(key, 0, key.length),
                  view.sourceOf(key, 0, key.length)))
          .isEqualTo(
              switch (step) {
                case PREPARE -> List.of(from, from, View.NOBODY);
                case GATHER -> List.of(handover, from, View.NOBODY);
                case MOVE -> List.of(handover, to, from == to ? View.NOBODY : from);
                case RELEASE -> List.of(to, to, View.NOBODY);
              });
    }
  }

  @Test
  void noKeyMovesBetweenTwoNamesOfOneAddress() {
    List<Server> shards = List.of(new Server("host", 1, 1, "a"), new Server("host", 1, 1, "b"));
    RingState state = first(true, Ring.of(Placement.DEFAULT, shards));
    for (RingState each : List.of(state, Changes.remove(state, "a").advance())) {
      View view = View.of(each);
      assertThat(KEYS).allMatch(key -> route(view, key) == 0);
    }
  }

  @Test
  void leftoversAreTheIncomingKeysAlone() {
    Leftovers leftovers = new Leftovers(View.of(growing(Step.PREPARE)));
    for (byte[] key : KEYS) {
      assertThat(leftovers.include(address(4), key, 0, key.length))
          .isEqualTo(route(FOUR, key) == 3);
      assertThat(leftovers.include(address(1), key, 0, key.length)).isFalse();
    }
  }

  @Test
  void aKeyWaitsOnlyIfItsRouteChangedEvenWhenEpochsAreSkipped() {
    for (Step step : List.of(Step.GATHER, Step.RELEASE)) {
      Drain drain = new Drain(THREE, View.of(growing(step)));
      for (byte[] key : KEYS) {
        assertThat(drain.blockerOf(key, 0, key.length))
            .isEqualTo(route(FOUR, key) == 3 ? route(THREE, key) : View.NOBODY);
      }
    }
  }

  @Test
  void nobodyWaitsForAFencedServerOrAFormerLeader() {
    RingState moving = growing(Step.MOVE);
    Drain fenced = new Drain(View.of(moving), View.of(Failover.fence(moving, address(1))));
    assertThat(fenced.waitsFor(0)).isFalse();
    assertThat(fenced.waitsFor(1)).isTrue();
    assertThat(fenced.waitsFor(View.HANDOVER)).isTrue();
    assertThat(
            new Drain(View.of(moving), View.of(moving.withLeader("next"))).waitsFor(View.HANDOVER))
        .isFalse();
  }

  @Test
  void aLookupAllocatesNothing() {
    View moving = View.of(withOut(growing(Step.MOVE), 1));
    Drain drain = new Drain(THREE, moving);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    // The first round loads classes.
    for (int round = 0; round < 2; round++) {
      long start = threads.getCurrentThreadAllocatedBytes();
      for (byte[] key : KEYS) {
        drain.blockerOf(key, 0, key.length);
        moving.ownerOf(key, 0, key.length);
        moving.sourceOf(key, 0, key.length);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - start;
    }
    assertThat(allocated / KEYS.size()).isZero();
  }
}
