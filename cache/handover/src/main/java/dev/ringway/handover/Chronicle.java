package dev.ringway.handover;

import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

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
    } else if (change != null) {
      return "step %s towards %s"
          .formatted(
              change.step().name().toLowerCase(Locale.ROOT), after.destination().addressesIn());
    }
    return (before.step() == Step.RELEASE ? "the change is complete" : "the change was dropped")
        + "; the ring is "
        + after.members().addressesIn();
  }
}
