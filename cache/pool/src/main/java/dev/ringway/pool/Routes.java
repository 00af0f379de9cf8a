package dev.ringway.pool;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.View;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * One lane's links in one epoch. A <i>slot</i> is a route of the {@link View}, shifted so that the
 * handover and the dead ends have indexes too.
 */
final class Routes {
  static final int FIRST_SERVER = 4;
  static final int HANDOVER = FIRST_SERVER + View.HANDOVER;
  static final int NO_OWNER = FIRST_SERVER + View.NOBODY;
  static final int RESERVED = 1;
  static final int NO_LEASE = 0;

  /** Makes a link to a server, or to the handover as if it were one. */
  interface Opener {
    ServerLink open(Server server, boolean isHandover, Lease lease);
  }

  private final Lease lease;
  private final Destination[] slots;

  /** By a server's address, or the leader's name. */
  private final Map<String, ServerLink> links = new HashMap<>();

  private final Map<String, Integer> slotOfLink = new HashMap<>();

  /** Takes over those of the earlier links that the lease's view still uses. */
  Routes(Lease lease, Map<String, ServerLink> earlier, Opener opener) {
    this.lease = lease;
    View view = lease.view();
    slots = new Destination[FIRST_SERVER + view.servers().size()];
    Arrays.fill(slots, DeadEnd.NO_OWNER);
    slots[RESERVED] = DeadEnd.RESERVED;
    slots[NO_LEASE] = DeadEnd.NO_LEASE;
    String leader = view.state().leader();
    if (leader != null) {
      ServerLink kept = earlier.get(leader);
      put(
          HANDOVER,
          leader,
          kept != null ? kept : opener.open(LeaderName.handoverOf(leader), true, lease));
    }
    for (int route = 0; route < view.servers().size(); route++) {
      String address = view.addressOf(route);
      ServerLink kept = links.getOrDefault(address, earlier.get(address));
      if (view.uses(address)) {
        put(
            FIRST_SERVER + route,
            address,
            kept != null ? kept : opener.open(view.servers().get(route), false, lease));
      }
    }
  }

  private void put(int slot, String name, ServerLink link) {
    slots[slot] = link;
    links.put(name, link);
    slotOfLink.putIfAbsent(name, slot);
  }

  Lease lease() {
    return lease;
  }

  Destination[] slots() {
    return slots;
  }

  Map<String, ServerLink> links() {
    return links;
  }

  /** Returns one slot for each server in use, in order. */
  int[] servers() {
    return slotOfLink.values().stream()
        .mapToInt(slot -> slot)
        .filter(slot -> slot >= FIRST_SERVER)
        .sorted()
        .toArray();
  }
}
