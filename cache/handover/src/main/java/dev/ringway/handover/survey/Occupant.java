package dev.ringway.handover.survey;

import dev.ringway.pool.Marker;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;

/** Whose ring a server, or one database of it, is marked as part of. */
sealed interface Occupant {
  record Nobody() implements Occupant {}

  /** Some party is in the middle of putting a marker back. */
  record Placeholder() implements Occupant {}

  record ThisRing(RingState state) implements Occupant {}

  record AnotherRing() implements Occupant {}

  /** Reads the text of a marker, which is empty if there is none. */
  static Occupant of(String marker, Cluster cluster) {
    if (marker.isEmpty()) {
      return new Nobody();
    }
    try {
      RingState state = Marker.parse(marker).state();
      if (state == null) {
        return new Placeholder();
      }
      return state.cluster().id().equals(cluster.id()) ? new ThisRing(state) : new AnotherRing();
    } catch (StateFormat.Unreadable e) {
      return new AnotherRing();
    }
  }
}
