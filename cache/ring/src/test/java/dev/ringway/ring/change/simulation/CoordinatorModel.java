package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.RingState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** ZooKeeper: the state, sessions that expire, watches, and an election by seniority. */
final class CoordinatorModel {
  private static final int TICK = 50;
  private static final int SESSION_TICKS = 10;

  /** What a process learns when it renews. */
  record Status(RingState state, boolean elected, long acknowledged) {}

  private static final class Session {
    long acknowledged;
    int silentTicks;
  }

  final Host host;
  final List<RingState> epochs = new ArrayList<>();
  Runnable onNewEpoch = () -> {};

  private final Map<Membership, Session> sessions = new LinkedHashMap<>();

  CoordinatorModel(World world, RingState first) {
    host = new Host(world, "zookeeper");
    epochs.add(first);
    host.every(TICK, () -> sessions.values().removeIf(s -> ++s.silentTicks > SESSION_TICKS));
  }

  RingState state() {
    return epochs.get(epochs.size() - 1);
  }

  Status renew(Membership member, long acknowledged) {
    Session session = sessions.computeIfAbsent(member, unused -> new Session());
    session.acknowledged = acknowledged;
    session.silentTicks = 0;
    long lowest = Long.MAX_VALUE;
    for (Session each : sessions.values()) {
      lowest = Math.min(lowest, each.acknowledged);
    }
    return new Status(state(), sessions.keySet().iterator().next() == member, lowest);
  }

  void store(RingState next) {
    if (next.epoch() == state().epoch() + 1) {
      host.world.log(() -> "stored " + describe(next));
      epochs.add(next);
      host.world.rush();
      sessions.keySet().forEach(member -> member.notifyOf(next));
      onNewEpoch.run();
    }
  }

  /** The leader lives on, and does not know. */
  void expireLeader() {
    sessions.keySet().stream().findFirst().ifPresent(sessions::remove);
  }

  static String describe(RingState state) {
    return "epoch %d, %s, led by %s: %s less %s to %s less %s, fenced %s"
        .formatted(
            state.epoch(),
            state.step(),
            state.leader(),
            state.source().addresses(),
            state.source().out(),
            state.destination().addresses(),
            state.destination().out(),
            state.fenced());
  }
}
