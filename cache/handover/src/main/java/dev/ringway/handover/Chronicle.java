package dev.ringway.handover;

import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.RecordedRun;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says, for the log, what one epoch changed. */
final class Chronicle {
  private Chronicle() {}

  static String describe(RingState before, RingState after) {
    Set<String> nowOut = new TreeSet<>(before.fenced());
    nowOut.retainAll(after.members().out());
    Change change = after.change();
    if (!Objects.equals(before.leader(), after.leader())) {
      return "this process leads";
    } else if (after.fenced().size() > before.fenced().size()) {
      return "failing over " + String.join(", ", after.fenced());
    } else if (!nowOut.isEmpty()) {
      return String.join(", ", nowOut) + " is out, and the other servers have its keys";
    } else if (after.fenced().size() < before.fenced().size()) {
      return "a server answers again before its failover has ended";
    } else if (change == null && before.change() == null) {
      return runs(before, after);
    } else if (change != null) {
      return "step %s towards %s"
          .formatted(
              change.step().name().toLowerCase(Locale.ROOT), after.destination().addressesIn());
    }
    return (before.step() == Step.RELEASE ? "the change is complete" : "the change was dropped")
        + "; the ring is "
        + after.members().addressesIn();
  }

  private static String runs(RingState before, RingState after) {
    return after.inUse().stream()
        .filter(address -> !Objects.equals(before.runs().get(address), after.runs().get(address)))
        .map(
            address ->
                address + " " + run(before.runs().containsKey(address), after.runs().get(address)))
        .collect(Collectors.joining("; "));
  }

  private static String run(boolean wasRecorded, @Nullable RecordedRun run) {
    if (run == null) {
      return "is back without a current snapshot";
    } else if (run.isRestarting()) {
      return "is restarting, and has %d s to return".formatted(run.grace().toSeconds());
    }
    return wasRecorded ? "is back" : "may restart warm";
  }
}
