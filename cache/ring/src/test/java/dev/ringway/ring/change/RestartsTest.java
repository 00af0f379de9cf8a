package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.LEASE;
import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.server;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RestartsTest {
  private static final long TICK = LEASE / 8;
  private static final Duration GRACE = Duration.ofNanos(10 * LEASE);
  private static final String NODE = address(1);

  private long now;
  private Leader leader = leader("first");
  private RingState state = cache(3);
  private Set<String> failed = Set.of();

  @Test
  void aNodeThatAnnouncedItsStopIsFailedOverOnlyAfterItsGrace() {
    announceStop();
    runFor(9 * LEASE);
    assertThat(state.inUse()).contains(NODE);

    runFor(4 * LEASE);
    assertThat(state.members().out()).containsExactly(NODE);
    assertThat(state.runs()).isEmpty();
  }

  @Test
  void aNodeThatCrashedGetsNoGrace() {
    report("one", "", true, false);
    failed = Set.of(NODE);
    runFor(2 * TICK);
    assertThat(state.fenced()).containsExactly(NODE);
  }

  @Test
  void aSuccessorHonoursTheGraceAndAdmitsTheSnapshotOnce() {
    announceStop();
    leader = leader("second");
    runFor(5 * LEASE);

    report("two", "one", false, false);
    assertThat(state.vouchesFor(NODE, "two")).isTrue();
    runFor(LEASE / 2);
    assertThat(state.inUse()).as("while the detector has yet to see it").contains(NODE);

    report("three", "one", false, false);
    assertThat(state.runs()).isEmpty();
  }

  @Test
  void aRunInBetweenVoidsTheSnapshot() {
    announceStop();
    report("empty", "", true, false);
    report("two", "one", false, false);
    assertThat(state.vouchesFor(NODE, "two")).isFalse();
  }

  @Test
  void aChangeVoidsTheSnapshotEvenIfItIsAborted() {
    announceStop();
    state = Changes.abort(Changes.add(state, server(4)));
    report("two", "one", false, false);
    assertThat(state.runs()).isEmpty();
  }

  @Test
  void aReportFromAnEarlierEpochIsIgnored() {
    report("two", "", true, false);
    leader.hear(NODE, new RunReport(state.epoch() - 1, "one", "", true, GRACE, false));
    runFor(TICK);
    assertThat(state.vouchesFor(NODE, "two")).isTrue();
  }

  @Test
  void recordedRunsFollowAllThatAnEarlierReleaseReads() {
    announceStop();
    String text = StateFormat.write(state);
    assertThat(text).startsWith("ringway-ring 1\n").endsWith("\nend\nrun 10.0.0.1%3A1 one 40000\n");
    assertThat(StateFormat.read(text)).isEqualTo(state);
  }

  private void announceStop() {
    report("one", "", true, true);
    assertThat(state.isRestarting(NODE)).isTrue();
    failed = Set.of(NODE);
  }

  private void report(String run, String restoredFrom, boolean isTrusted, boolean isStopping) {
    runFor(TICK);
    leader.hear(
        NODE, new RunReport(state.epoch(), run, restoredFrom, isTrusted, GRACE, isStopping));
    runFor(TICK);
  }

  private Leader leader(String name) {
    return new Leader(name, true, Duration.ofNanos(LEASE), () -> now);
  }

  private void runFor(long nanos) {
    for (long end = now + nanos; now < end; now += TICK) {
      Decision decision = leader.decide(state, Long.MAX_VALUE, failed);
      decision.start().forEach(task -> leader.report(task, !failed.contains(task.address())));
      state = Objects.requireNonNullElse(decision.publish(), state);
    }
  }
}
