package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.LEASE;
import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.growing;
import static dev.ringway.ring.change.States.server;
import static dev.ringway.ring.change.States.servers;
import static dev.ringway.ring.change.States.store;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LeaderTest {
  private static final long TICK = LEASE / 8;

  private final List<Task> tasks = new ArrayList<>();
  private Leader leader = leader(true);
  private RingState state;
  private Set<String> failed = Set.of();
  private long acknowledged = Long.MAX_VALUE;
  private long now;

  @Test
  void aSuccessorTouchesNoKeyUntilItHasOutwaited() {
    state = growing(Step.MOVE);
    runFor(LEASE);
    Party party = new Party(state, () -> now);
    party.renewByCoordinator(state, now);
    assertThat(state.leader()).isEqualTo("successor");
    assertThat(tasks).extracting(Task::kind).containsOnly(Task.Kind.MARK);
    assertThat(leader.mayAct(party.lease())).isFalse();

    runFor(LEASE / 2);
    assertThat(leader.mayAct(party.lease())).isTrue();
    runFor(LEASE);
    assertThat(leader.mayAct(party.lease())).isFalse();
  }

  @Test
  void noKeyMovesUntilEveryRegisteredPartyHasDrained() {
    state = growing(Step.PREPARE);
    acknowledged = state.epoch();
    runFor(10 * LEASE);
    assertThat(state.step()).isEqualTo(Step.GATHER);

    acknowledged = Long.MAX_VALUE;
    runFor(2 * LEASE);
    assertThat(state.members().servers()).isEqualTo(servers(4));
  }

  @Test
  void aStoreIsNeverEmptiedOrFailedOver() {
    state = Changes.add(store(3), server(4));
    runFor(10 * LEASE);
    failed = Set.of(address(1));
    runFor(10 * LEASE);
    assertThat(state.inUse()).hasSize(4);
    assertThat(tasks).extracting(Task::kind).doesNotContain(Task.Kind.EMPTY);
  }

  @Test
  void aLeaderThatReachesTooFewServersFencesNone() {
    state = cache(3);
    failed = Set.of(address(1), address(2));
    runFor(10 * LEASE);
    assertThat(state.inUse()).hasSize(3);
  }

  @Test
  void withFailoverOffADeadServerStaysUntilItIsRemoved() {
    leader = leader(false);
    state = cache(3);
    failed = Set.of(address(3));
    runFor(10 * LEASE);
    assertThat(state.inUse()).hasSize(3);

    state = Changes.remove(state, address(3));
    runFor(10 * LEASE);
    assertThat(state.servers()).isEqualTo(servers(2));
  }

  @Test
  void aFlappingServerWaitsTwiceAsLongEachTime() {
    state = cache(3);
    List<Long> leasesWaited = new ArrayList<>();
    for (int flap = 0; flap < 4; flap++) {
      failed = Set.of(address(1));
      runFor(3 * LEASE);
      failed = Set.of();
      long back = now;
      while (state.change() == null) {
        runFor(TICK);
      }
      leasesWaited.add((now - back) / LEASE);
      runFor(5 * LEASE);
    }
    assertThat(leasesWaited).containsExactly(1L, 2L, 4L, 8L);
    assertThat(tasks).filteredOn(task -> task.kind() == Task.Kind.EMPTY).hasSize(4);
  }

  private Leader leader(boolean failsOver) {
    return new Leader("successor", failsOver, Duration.ofNanos(LEASE), () -> now);
  }

  /** Every task on a server that answers succeeds at once. */
  private void runFor(long nanos) {
    for (long end = now + nanos; now < end; now += TICK) {
      Decision decision = leader.decide(state, acknowledged, failed);
      tasks.addAll(decision.start());
      decision.start().forEach(task -> leader.report(task, !failed.contains(task.address())));
      state = Objects.requireNonNullElse(decision.publish(), state);
    }
  }
}
