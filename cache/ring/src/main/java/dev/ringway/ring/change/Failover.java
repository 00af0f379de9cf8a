package dev.ringway.ring.change;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The transitions that take a failed server out and bring it back, in or outside a change. */
final class Failover {
  private Failover() {}

  /** Stops all use of a server. One that has no keys yet takes its change down with it instead. */
  static RingState fence(RingState state, String address) {
    Optional<ChangeRefusedException> obstacle = obstacle(state, address);
    if (obstacle.isPresent()) {
      throw obstacle.get();
    }
    return isStillEmpty(state, address)
        ? state.withChange(null)
        : state.withFenced(fencedWith(state, address));
  }

  static Optional<ChangeRefusedException> obstacle(RingState state, String address) {
    String action = "fail over " + address;
    if (state.cluster().isStore()) {
      return Optional.of(
          Changes.refusal(
              action,
              "the pool is a store, which would lose data",
              "Bring the server back, or mark the pool 'data: cache'"));
    }
    if (!state.inUse().contains(address)) {
      return Optional.of(Changes.refusal(action, "it is not in use", "See 'ringway ring status'"));
    }
    RingState after = release(state.withFenced(fencedWith(state, address)));
    boolean tooMany =
        after.footing().hasTooManyOut()
            || after.destination().hasTooManyOut()
            || after.source().addressesIn().isEmpty();
    if (tooMany && !isStillEmpty(state, address)) {
      return Optional.of(
          Changes.refusal(
              action, "more than a third of the ring would be out", "Bring a server back"));
    }
    return Optional.empty();
  }

  /** Takes a fence away again. That is safe, since no heir has served the server's keys. */
  static RingState lift(RingState state, String address) {
    Set<String> rest = new HashSet<>(state.fenced());
    rest.remove(address);
    return state.withFenced(rest);
  }

  /** Marks the fenced servers out, which gives their keys to the heirs. */
  static RingState release(RingState state) {
    Set<String> fenced = state.fenced();
    Change change = state.change();
    return new RingState(
        state.cluster(),
        state.epoch() + 1,
        state.members().withOut(fenced),
        state.leader(),
        change == null
            ? null
            : new Change(change.target().withOut(fenced), change.step(), change.aborted()),
        Set.of(),
        state.runs());
  }

  /** Begins the change that brings back a server which is out. */
  static RingState rejoin(RingState state, String address) {
    return state.withChange(new Change(state.members().withIn(address), Step.PREPARE, false));
  }

  /** Whether the change under way is bringing the server in, and has moved no key to it. */
  static boolean isStillEmpty(RingState state, String address) {
    Step step = state.step();
    return step != null && step.isBeforeMove() && !state.members().addressesIn().contains(address);
  }

  private static Set<String> fencedWith(RingState state, String address) {
    Set<String> fenced = new HashSet<>(state.fenced());
    fenced.add(address);
    return fenced;
  }
}
