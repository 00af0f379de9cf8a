package dev.ringway.ring.change;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The leader's part in warm restarts.
 *
 * <p>A node that returns with exactly the data with which it stopped is like one that was paused,
 * which the ring survives anyway. The {@link RecordedRun} proves that much: it is replaced when any
 * other run answers at that address, so a snapshot counts once, and only if no run came between.
 */
final class Restarts {
  private final Map<String, RunReport> reports = new HashMap<>();
  private final Map<String, Long> excusedUntil = new HashMap<>();
  private Map<String, RecordedRun> seen = Map.of();

  void hear(String address, RunReport report) {
    reports.put(address, report);
  }

  /** Starts the grace of each node that has begun to restart, and ends that of the others. */
  void observe(RingState state, long now) {
    reports.values().removeIf(report -> report.epoch() != state.epoch());
    excusedUntil.values().removeIf(end -> now - end >= 0);
    // A node that is back needs a moment until the failure detector has seen it fit for use.
    long moment = state.cluster().lease().toNanos();
    seen.forEach(
        (address, run) -> {
          if (!run.equals(state.runs().get(address))) {
            excusedUntil.put(address, now + moment);
          }
        });
    state
        .runs()
        .forEach(
            (address, run) -> {
              if (run.isRestarting() && !run.equals(seen.get(address))) {
                excusedUntil.put(address, now + run.grace().toNanos());
              }
            });
    if (state.change() != null) {
      excusedUntil.clear();
    }
    seen = state.runs();
  }

  boolean excuses(String address) {
    return excusedUntil.containsKey(address);
  }

  /** Whether the node has said that it is restarting, and its grace has not run out. */
  boolean awaitsAny() {
    return seen.entrySet().stream()
        .anyMatch(run -> run.getValue().isRestarting() && excuses(run.getKey()));
  }

  /** Returns the state with what the nodes have reported, or null if that is nothing new. */
  @Nullable RingState next(RingState state) {
    if (state.change() != null || reports.isEmpty()) {
      return null;
    }
    Map<String, RecordedRun> runs = new HashMap<>(state.runs());
    for (String address : state.inUse()) {
      RunReport report = reports.get(address);
      if (report != null) {
        runs.compute(address, (unused, recorded) -> after(recorded, report));
      }
    }
    return runs.equals(state.runs()) ? null : state.withRuns(runs);
  }

  private static @Nullable RecordedRun after(@Nullable RecordedRun recorded, RunReport report) {
    boolean isCurrent =
        report.isTrusted()
            || (recorded != null
                && (recorded.id().equals(report.run())
                    || recorded.id().equals(report.restoredFrom())));
    if (!isCurrent || report.grace().isZero()) {
      return null;
    }
    return new RecordedRun(report.run(), report.isStopping() ? report.grace() : Duration.ZERO);
  }
}
