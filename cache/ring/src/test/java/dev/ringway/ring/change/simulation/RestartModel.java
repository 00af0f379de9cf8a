package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.RunReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A node's warm restarts. What it loads may be any snapshot that it ever saved, so the ring alone
 * must tell. Parties keep off data that is not yet judged, so to them the node is still down.
 */
final class RestartModel {
  private static final Duration GRACE = Duration.ofMillis(1500);
  private static final int ANNOUNCEMENT = 100;

  private record Snapshot(String run, Map<String, Long> data, NodeModel.Marker marker) {}

  private final NodeModel node;
  private final World world;
  private final CoordinatorModel coordinator;
  private final List<Snapshot> saved = new ArrayList<>();
  private String run;
  private String restoredFrom = "";
  private boolean isStopping;
  private boolean isUnjudged;
  private int admissions;

  RestartModel(NodeModel node, CoordinatorModel coordinator) {
    this.node = node;
    this.coordinator = coordinator;
    world = node.host.world;
    run = "run" + world.next();
  }

  int admissions() {
    return admissions;
  }

  /** Returns null while the process is not there to ask. */
  RunReport report(long epoch) {
    return node.host.isDead() && !isUnjudged
        ? null
        : new RunReport(epoch, run, restoredFrom, !isUnjudged, GRACE, isStopping);
  }

  void restart(int downtime) {
    if (!node.host.isDead() && !isStopping) {
      isStopping = true;
      world.after(world.between(0, ANNOUNCEMENT), () -> stop(downtime));
    }
  }

  private void stop(int downtime) {
    node.host.kill();
    if (!world.oneIn(5)) {
      saved.add(new Snapshot(run, Map.copyOf(node.data), node.marker));
    }
    world.after(downtime, this::start);
  }

  private void start() {
    isStopping = false;
    run = "run" + world.next();
    node.data.clear();
    isUnjudged = true;
    restoredFrom = "";
    if (!saved.isEmpty()) {
      Snapshot loaded = world.oneIn(4) ? world.pick(saved) : saved.get(saved.size() - 1);
      node.data.putAll(loaded.data());
      node.marker = loaded.marker();
      restoredFrom = loaded.run();
    }
    awaitJudgement();
  }

  private void awaitJudgement() {
    RingState state = coordinator.state();
    if (state.vouchesFor(node.host.name, run) || world.bug == Bug.ANY_SNAPSHOT_IS_ADMITTED) {
      admissions++;
    } else if (!state.runs().containsKey(node.host.name)) {
      node.data.clear();
      node.marker = null;
    } else {
      world.after(20, this::awaitJudgement);
      return;
    }
    isUnjudged = false;
    node.host.restart();
  }
}
