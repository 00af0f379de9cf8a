package dev.ringway.system.soak;

import dev.ringway.system.change.RingStatus;
import java.util.List;
import java.util.Objects;

/** Counts what the ring has been seen to go through. Safe to share. */
final class Chronicle {
  private final Journal journal;
  private RingStatus latest;
  private int changes;
  private int failovers;
  private int leaders;

  Chronicle(Journal journal) {
    this.journal = journal;
  }

  synchronized void see(RingStatus status) {
    if (latest == null) {
      latest = status;
    } else if (status.epoch() > latest.epoch()) {
      changes += status.ring().equals(latest.ring()) ? 0 : 1;
      leaders += Objects.equals(status.leader(), latest.leader()) ? 0 : 1;
      failovers +=
          (int) status.roles().keySet().stream().filter(each -> hasGoneOut(each, status)).count();
      latest = status;
      journal.append("epochs.txt", List.of("%.1f s %s".formatted(journal.now() / 1e9, status)));
    }
  }

  synchronized RingStatus latest() {
    return latest;
  }

  synchronized int changes() {
    return changes;
  }

  synchronized int failovers() {
    return failovers;
  }

  @Override
  public synchronized String toString() {
    return "%d changes completed, %d failovers, %d new leaders, epoch %d"
        .formatted(changes, failovers, leaders, latest.epoch());
  }

  private boolean hasGoneOut(String server, RingStatus status) {
    return status.roles().get(server).equals("out") && !"out".equals(latest.roles().get(server));
  }
}
