package dev.ringway.ring.change;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.util.List;
import java.util.Map;

/**
 * The owner of each key among some members.
 *
 * <p>The keys of a server that is out are hashed again by rendezvous over the rest, whatever the
 * placement. So no other key moves, not even one that an earlier failover gave to an heir.
 */
final class Owners {
  private static final int OUT = -1;

  private final Members members;
  private final Ring ring;
  private final Ring heirs;
  private final int[] indexInRing;
  private final int[] indexOfHeir;

  /**
   * Makes the map, which answers with the indexes given for the addresses.
   *
   * @param built rings to use if they fit, since a large one is slow to build and to warm
   */
  Owners(Members members, Map<String, Integer> indexes, List<Ring> built) {
    this.members = members;
    ring = ringOf(members.placement(), members.servers(), built);
    heirs =
        members.out().isEmpty()
            ? ring
            : ringOf(
                Placement.DEFAULT.withHashTag(members.placement().hashTag()),
                members.servers().stream().filter(server -> !isOut(server)).toList(),
                built);
    indexInRing = indexesOf(ring, indexes);
    indexOfHeir = indexesOf(heirs, indexes);
  }

  int of(byte[] key, int offset, int length) {
    int owner = indexInRing[ring.ownerOf(key, offset, length)];
    return owner != OUT ? owner : indexOfHeir[heirs.ownerOf(key, offset, length)];
  }

  Ring ring() {
    return ring;
  }

  Ring heirs() {
    return heirs;
  }

  private boolean isOut(Server server) {
    return members.out().contains(server.address());
  }

  private int[] indexesOf(Ring of, Map<String, Integer> indexes) {
    return of.servers().stream()
        .mapToInt(server -> isOut(server) ? OUT : indexes.getOrDefault(server.address(), OUT))
        .toArray();
  }

  private static Ring ringOf(Placement placement, List<Server> servers, List<Ring> built) {
    return built.stream()
        .filter(ring -> ring.placement().equals(placement) && ring.servers().equals(servers))
        .findFirst()
        .orElseGet(() -> Ring.of(placement, servers));
  }
}
