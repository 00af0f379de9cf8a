package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.Party;
import dev.ringway.ring.change.RingState;

/** The shell around a {@link Party}: it renews by the coordinator, or else by markers. */
final class Membership {
  static final int LEASE = 400;

  final Party party;
  final Markers markers;
  long acknowledged;
  CoordinatorModel.Status status;

  private final Host host;
  private final CoordinatorModel coordinator;
  private final Connection session;
  private final Runnable onNewEpoch;
  private long epoch;
  private int unansweredRenewals;

  /** Takes whether the party can reach the coordinator at all, or has only a list of servers. */
  Membership(Host host, CoordinatorModel coordinator, boolean registers, Runnable onNewEpoch) {
    this.host = host;
    this.coordinator = coordinator;
    this.onNewEpoch = onNewEpoch;
    party = new Party(coordinator.state(), host::nanos);
    markers = new Markers(host, party);
    session = registers ? new Connection(host, coordinator.host) : null;
    host.every(LEASE / 4, this::renew);
  }

  RingState state() {
    return party.lease().view().state();
  }

  void publish(RingState next) {
    session.tell(() -> coordinator.store(next));
  }

  void notifyOf(RingState state) {
    session.toClient(
        () -> {
          party.learn(state);
          noticeEpoch();
        });
  }

  private void renew() {
    if (session == null || unansweredRenewals > 0 || host.world.oneIn(8)) {
      markers.vote(this::noticeEpoch);
    }
    if (session != null) {
      long sent = host.nanos();
      long acknowledging = acknowledged;
      unansweredRenewals++;
      session.call(
          () -> coordinator.renew(this, acknowledging),
          reply -> {
            unansweredRenewals--;
            status = reply.value();
            party.renewByCoordinator(status.state(), sent);
            noticeEpoch();
          });
    }
  }

  private void noticeEpoch() {
    if (epoch != state().epoch()) {
      epoch = state().epoch();
      host.world.log(() -> host.name + " is at epoch " + epoch);
      onNewEpoch.run();
    }
  }
}
