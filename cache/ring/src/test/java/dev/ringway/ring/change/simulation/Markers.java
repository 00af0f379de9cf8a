package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Party;
import dev.ringway.ring.change.RingState;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** One process's reads and writes of markers. */
final class Markers {
  private final Host host;
  private final Party party;
  private final Map<String, Connection> connections = new HashMap<>();

  Markers(Host host, Party party) {
    this.host = host;
    this.party = party;
  }

  /** Reads every voter's marker, and puts back those that are missing. */
  void vote(Runnable afterEach) {
    long sent = host.nanos();
    Map<String, RingState> found = new TreeMap<>();
    for (String address : party.lease().view().state().voters()) {
      call(
          address,
          node -> node.marker,
          marker -> {
            if (marker != null && marker.state() != null) {
              found.put(address, marker.state());
              party.renewByMarkers(found, sent);
              afterEach.run();
            } else {
              write(address, party.lease(), false, written -> {});
            }
          });
    }
  }

  /** Writes the lease's state, and hands on the marker written, or null. */
  void write(String address, Lease lease, boolean replace, Consumer<NodeModel.Marker> then) {
    RingState state = lease.view().state();
    call(
        address,
        NodeModel::markerOrNewPlaceholder,
        old -> {
          if (old != null
              && lease.holdsAt(host.nanos())
              && (old.state() == null || (replace && old.state().epoch() <= state.epoch()))) {
            call(address, node -> node.swapMarker(old, state), then);
          } else {
            then.accept(null);
          }
        });
  }

  <T> void call(String address, Function<NodeModel, T> request, Consumer<T> then) {
    NodeModel node = host.world.nodes.get(address);
    connections
        .compute(
            address,
            (unused, old) -> old == null || old.isClosed() ? new Connection(host, node.host) : old)
        .call(() -> request.apply(node), reply -> then.accept(reply.value()));
  }
}
