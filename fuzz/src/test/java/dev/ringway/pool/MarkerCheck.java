package dev.ringway.pool;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.fuzz.Check;
import dev.ringway.fuzz.Oracles;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.ring.change.View;

/** A marker is unreadable, or has a ring state that is written as it was read and can be run. */
public final class MarkerCheck {
  public static final Check CHECK = new Check("markers", MarkerCheck::verify);

  private MarkerCheck() {}

  private static void verify(byte[] input) {
    Marker marker =
        Oracles.orRefused(() -> Marker.parse(Oracles.text(input)), StateFormat.Unreadable.class);
    RingState state = marker == null ? null : marker.state();
    if (state != null) {
      requireSame(state, StateFormat.read(StateFormat.write(state)), "a state reads the same");
      require(state.cluster().lease().toNanos() > 0, "a lease can be timed");
      View view = View.of(state);
      require(view.routeOf(input, 0, input.length) < view.servers().size(), "a key has a route");
      if (state.leader() != null) {
        LeaderName.handoverOf(state.leader());
      }
    }
  }
}
