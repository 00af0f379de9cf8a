package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.Decision;
import dev.ringway.ring.change.Leader;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.RunReport;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.Task;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The shell around a {@link Leader}, with a failure detector. */
final class LeaderModel {
  static final int MOST_PATIENCE = 150;

  private static final int TICK = 30;
  private static final Duration PROBATION = Duration.ofMillis(200);

  final HandoverModel handover;

  private final Host host;
  private final World world;
  private final Membership membership;
  private final int patience;
  private final Leader leader;
  private final HandoverLinks links;
  private final TaskRunner tasks;
  private final Map<String, Long> lastAnswer = new HashMap<>();

  /** How far a planted bug has put the leader's clock forward, to spare it a wait. */
  private long nanosSkipped;

  LeaderModel(Host host, Membership membership) {
    this.host = host;
    this.membership = membership;
    world = host.world;
    patience = world.between(0, MOST_PATIENCE);
    leader = new Leader(host.name, true, PROBATION, () -> host.nanos() + nanosSkipped);
    links = new HandoverLinks(host, membership.party, this::mayAct);
    handover = new HandoverModel(membership.party, links);
    tasks = new TaskRunner(host, membership, links, handover);
    host.every(TICK, this::decide);
  }

  void switchEpoch() {
    links.abandonUnused();
  }

  private boolean mayAct(Lease lease) {
    if (world.bug == Bug.SUCCESSOR_DOES_NOT_OUTWAIT) {
      return host.name.equals(lease.view().state().leader()) && lease.holdsAt(host.nanos());
    }
    long skipped = nanosSkipped;
    nanosSkipped = 0;
    boolean may = leader.mayAct(lease);
    nanosSkipped = skipped;
    return may;
  }

  private void decide() {
    CoordinatorModel.Status status = membership.status;
    if (status == null || !status.elected()) {
      return;
    }
    RingState state = membership.state();
    if (skipsWait(state, status)) {
      nanosSkipped += Duration.ofMillis(2 * Membership.LEASE).toNanos();
    }
    askAboutRuns(state);
    Decision decision = leader.decide(state, status.acknowledged(), failedNodes());
    for (Task task : decision.start()) {
      world.log(() -> host.name + " starts " + task);
      tasks.run(task, succeeded -> leader.report(task, succeeded));
    }
    if (decision.publish() != null) {
      membership.publish(skippingGather(decision.publish()));
    }
  }

  private void askAboutRuns(RingState state) {
    world.restarts.forEach(
        (address, node) -> {
          RunReport report = node.report(state.epoch());
          if (report != null && world.nodes.get(address).host.deafTo(host) <= 0) {
            host.after(world.latency(), () -> leader.hear(address, report));
          }
        });
  }

  private Set<String> failedNodes() {
    Set<String> failed = new HashSet<>();
    world.nodes.forEach(
        (address, node) -> {
          if (!node.host.isDead() && node.host.deafTo(host) <= 0) {
            lastAnswer.put(address, world.now());
          } else if (world.now() - lastAnswer.getOrDefault(address, 0L) > patience) {
            failed.add(address);
          }
        });
    return failed;
  }

  private boolean skipsWait(RingState state, CoordinatorModel.Status status) {
    return world.bug == Bug.ACKNOWLEDGEMENTS_SETTLE && status.acknowledged() >= state.epoch();
  }

  private RingState skippingGather(RingState next) {
    if (world.bug != Bug.SKIP_GATHER || next.step() != Step.GATHER) {
      return next;
    }
    Change move = new Change(next.destination(), Step.MOVE, false);
    return new RingState(
        next.cluster(), next.epoch(), next.members(), next.leader(), move, next.fenced());
  }
}
