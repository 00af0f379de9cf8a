package dev.ringway.ring.change;

import dev.ringway.ring.change.Task.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of an elected leader. All that a successor needs is in the {@link RingState}.
 * Confined to one thread.
 */
public final class Leader {
  private final String name;
  private final boolean failsOver;
  private final Probation probation;
  private final Restarts restarts = new Restarts();
  private final LongSupplier clock;

  private @Nullable Agenda agenda;
  private boolean outwaitedPredecessor;

  /**
   * Makes a leader, whose first decision is to put its name in the state.
   *
   * @param name no other process has or had it; parties find the handover by it
   * @param failsOver whether to take failed servers out. A store never does; a cache always does
   *     with one that is being removed
   * @param probation how long a server that is out must answer before it first rejoins
   * @param clock monotonic, in nanoseconds
   */
  public Leader(String name, boolean failsOver, Duration probation, LongSupplier clock) {
    this.name = name;
    this.failsOver = failsOver;
    this.probation = new Probation(probation);
    this.clock = clock;
  }

  /**
   * Whether the handover may touch a key under this lease. Ask before each request to a server, and
   * again on its reply.
   */
  public boolean mayAct(Lease lease) {
    return outwaitedPredecessor
        && name.equals(lease.view().state().leader())
        && lease.holdsAt(clock.getAsLong());
  }

  /**
   * Decides what to do next. Call it several times in a lease, for as long as the election stands.
   *
   * @param state the newest state known to be stored
   * @param acknowledged the lowest epoch that a registered party has acknowledged
   * @param failed the addresses that the failure detector has given up on
   */
  public Decision decide(RingState state, long acknowledged, Set<String> failed) {
    if (!name.equals(state.leader())) {
      agenda = null;
      outwaitedPredecessor = false;
      return new Decision(state.withLeader(name), List.of());
    }
    if (agenda == null || agenda.epoch() != state.epoch()) {
      agenda = new Agenda(state);
      noteRejoin(state);
    }
    long now = clock.getAsLong();
    probation.observe(agenda.addresses(), failed, now);
    agenda.tendMarkers(failed, now);
    restarts.observe(state, now);
    RingState next = restarts.next(state);
    if (next == null) {
      next = answerToFailures(state, failed);
    }
    if (next == null && outwaitedPredecessor) {
      next = progress(state, agenda, acknowledged >= state.epoch(), now);
    }
    return new Decision(next, agenda.takeTasksToStart());
  }

  /** Takes what a server has said of its run. Ask each several times in a lease. */
  public void hear(String address, RunReport report) {
    restarts.hear(address, report);
  }

  /** Takes the end of a task, once. One that did not succeed is given again. */
  public void report(Task task, boolean succeeded) {
    if (agenda != null) {
      agenda.report(task, succeeded, clock.getAsLong());
      outwaitedPredecessor |= agenda.isSettled();
    }
  }

  private @Nullable RingState answerToFailures(RingState state, Set<String> failed) {
    if (failed.isEmpty()) {
      return null;
    }
    // A leader that reaches too few could never finish, and may be the one who is cut off.
    boolean canOutwait = Outwait.isQuorum(state, address -> !failed.contains(address));
    List<String> broken = state.inUse().stream().filter(failed::contains).toList();
    for (String address : broken) {
      boolean isStillEmpty = Failover.isStillEmpty(state, address);
      boolean isWanted =
          (failsOver && !restarts.excuses(address))
              || !state.destination().addresses().contains(address);
      if ((isStillEmpty || (isWanted && canOutwait))
          && Failover.obstacle(state, address).isEmpty()) {
        return Failover.fence(state, address);
      }
    }
    // A broken heir stalls the failover, which must not keep a server fenced that answers again.
    for (String address : state.fenced()) {
      if (!broken.isEmpty() && !failed.contains(address)) {
        return Failover.lift(state, address);
      }
    }
    return null;
  }

  private @Nullable RingState progress(
      RingState state, Agenda agenda, boolean allAcknowledged, long now) {
    if (!state.fenced().isEmpty()) {
      List<String> heirs = state.inUse();
      return agenda.isSettled() && onAll(agenda, heirs, address -> Kind.CLEAN, now)
          ? Failover.release(state)
          : null;
    }
    Step step = state.step();
    if (step == null) {
      return state.members().out().stream()
          .filter(address -> probation.isOver(address, now) && !restarts.awaitsAny())
          .findFirst()
          .map(address -> Failover.rejoin(state, address))
          .orElse(null);
    }
    List<String> sources = state.source().addressesIn();
    boolean allSwitched = agenda.isSettled() && allAcknowledged;
    boolean isDone =
        switch (step) {
          case PREPARE ->
              onAll(
                  agenda,
                  state.destination().mayGainFrom(state.members()),
                  preparation(state),
                  now);
          case GATHER -> allSwitched && onAll(agenda, sources, from -> Kind.CUT_OFF, now);
          case MOVE -> onAll(agenda, sources, from -> Kind.SWEEP, now);
          case RELEASE -> allSwitched;
        };
    return isDone ? state.advance() : null;
  }

  private static Function<String, Kind> preparation(RingState state) {
    Set<String> serving = Set.copyOf(state.members().addressesIn());
    return address ->
        state.cluster().isStore() || serving.contains(address) ? Kind.CLEAN : Kind.EMPTY;
  }

  private static boolean onAll(
      Agenda agenda, List<String> addresses, Function<String, Kind> kind, long now) {
    boolean allDone = true;
    for (String address : addresses) {
      allDone &= agenda.require(kind.apply(address), address, now);
    }
    return allDone;
  }

  private void noteRejoin(RingState state) {
    if (state.step() == Step.PREPARE) {
      List<String> comingIn = state.destination().addressesIn();
      state.members().out().stream().filter(comingIn::contains).forEach(probation::rejoining);
    }
  }
}
