package dev.ringway.system.soak;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * A fault, or an order to change the ring.
 *
 * @param at counted from the start of its round
 * @param lasting how long a fault lasts, or a refused order is repeated
 * @param targets names of members, or {@link #LEADER}
 * @param peers the other side of a partition
 */
record Event(Duration at, Duration lasting, Kind kind, List<String> targets, List<String> peers) {
  /** Stands for the router that leads when the event begins. */
  static final String LEADER = "leader";

  enum Kind {
    /** SIGKILL, and a start at the end. */
    KILL,
    /** SIGTERM, and a start at the end. */
    RESTART,
    PAUSE,
    PARTITION,
    /** The targets' packets reach the peers, and none comes back. */
    DEAFEN,
    /** The peers' packets reach the targets, and none comes back. */
    MUTE,
    FILL_DISK,
    RESTART_ON_FULL_DISK,
    ADD,
    REMOVE,
    REWEIGHT,
    ABORT
  }

  static Event of(double at, double lasting, Kind kind, String... targets) {
    return new Event(seconds(at), seconds(lasting), kind, List.of(targets), List.of());
  }

  Event against(List<String> others) {
    return new Event(at, lasting, kind, targets, others);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s%s%s, for %.1f s",
        kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        targets.isEmpty() ? "" : " " + String.join(" ", targets),
        peers.isEmpty() ? "" : " from " + String.join(" ", peers),
        lasting.toMillis() / 1e3);
  }

  private static Duration seconds(double seconds) {
    return Duration.ofMillis((long) (seconds * 1000));
  }
}
