package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.RingState;
import java.util.Map;
import java.util.TreeMap;

/** A stock server. Its queues are the wires that lead to it. */
final class NodeModel {
  /** A marker with its CAS token. A placeholder has no state. */
  record Marker(RingState state, long token) {}

  final Host host;
  final Map<String, Long> data = new TreeMap<>();
  Marker marker;

  NodeModel(Host host) {
    this.host = host;
  }

  void crash(boolean persistent, long downtime) {
    host.kill();
    if (!persistent) {
      data.clear();
      marker = null;
    }
    host.world.after(downtime, host::restart);
  }

  Marker markerOrNewPlaceholder() {
    if (marker == null) {
      marker = new Marker(null, host.world.next());
    }
    return marker;
  }

  /** Returns the new marker, or null if the old one was not the one expected. */
  Marker swapMarker(Marker expected, RingState state) {
    if (marker == null || marker.token() != expected.token()) {
      return null;
    }
    marker = new Marker(state, host.world.next());
    return marker;
  }
}
