package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.Marker;
import dev.ringway.protocol.Resp;
import java.util.function.IntFunction;

/** A DBSIZE: the sum over all servers, less their markers. */
final class KeyCount {
  private long sum;

  private KeyCount() {}

  static void answer(Lane lane, IntFunction<Destination> servers, Call call) {
    KeyCount count = new KeyCount();
    Canvass canvass = new Canvass(out -> Resp.integer(out, Math.max(0, count.sum)), call::answer);
    boolean hasMarkers = lane.view().state().isStored();
    for (int slot : lane.slotsOfAll()) {
      Destination server = servers.apply(slot);
      if (hasMarkers) {
        server.ask(
            out -> Resp.command(out, "EXISTS", Marker.KEY),
            canvass.expect(markers -> count.sum -= markers.integer()));
      }
      server.ask(
          out -> Resp.command(out, "DBSIZE"), canvass.expect(keys -> count.sum += keys.integer()));
    }
    canvass.allAreAsked();
  }
}
