package dev.ringway.app.admin;

import dev.ringway.app.admin.Location.Place;
import dev.ringway.app.input.Spelling;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.View;
import java.util.Set;

/** Finds keys in one epoch, which it takes some work to lay out. */
record Whereabouts(View now, View before, View after) {
  static Whereabouts in(RingState state) {
    View before = settled(state, state.source());
    return new Whereabouts(
        View.of(state),
        before,
        state.change() == null ? before : settled(state, state.destination()));
  }

  /** Returns one side of a change as if it were the whole ring, with no server fenced. */
  static View settled(RingState state, Members side) {
    return View.of(new RingState(state.cluster(), 1, side, null, null, Set.of()));
  }

  Location locate(String pool, byte[] key) {
    Step step = now.state().step();
    int owner = now.ownerOf(key, 0, key.length);
    Place from = place(before, before.ownerOf(key, 0, key.length));
    Place to = place(after, after.ownerOf(key, 0, key.length));
    return new Location(
        pool,
        now.state().epoch(),
        step == null ? null : Spelling.normalize(step.name()),
        owner == View.NOBODY ? null : place(now, owner),
        from,
        to,
        !from.address().equals(to.address()),
        now.routeOf(key, 0, key.length) == View.HANDOVER);
  }

  private static Place place(View view, int route) {
    Server server = view.servers().get(route);
    return new Place(server.address(), server.name());
  }
}
