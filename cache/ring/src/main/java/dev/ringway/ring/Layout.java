package dev.ringway.ring;

import java.util.Comparator;
import java.util.List;

/** The map from a key's hash to its server. Safe to share between threads; never allocates. */
sealed interface Layout permits Continuum, Modulo, Rendezvous {
  /** Bounds the memory of the layouts whose size follows the weights. */
  int MAX_POINTS = 1 << 22;

  /** Returns an index into the list of servers that the layout was built from. */
  int ownerOf(int hash);

  static Layout of(Placement placement, List<Server> servers) {
    return switch (placement.distribution()) {
      case RENDEZVOUS -> new Rendezvous(servers);
      case RING -> classicRing(servers, placement.pointsPerServer());
      case MODULO -> new Modulo(servers, servers);
      case KETAMA -> Ketama.twemproxy(servers);
      case MODULA -> new Modulo(servers, Ketama.inTwemproxyOrder(servers));
      case LIBMEMCACHED -> Ketama.libmemcached(servers, placement.hash());
      case LIBMEMCACHED_WEIGHTED -> Ketama.libmemcachedWeighted(servers);
      case SPYMEMCACHED -> Ketama.spymemcached(servers);
      case SPYMEMCACHED_WEIGHTED -> Ketama.spymemcachedWeighted(servers);
    };
  }

  /** A server's points depend on nothing but its own label and weight. */
  private static Layout classicRing(List<Server> servers, int pointsPerWeight) {
    requireRoomFor(servers, pointsPerWeight);
    return Continuum.of(
        servers,
        inLabelOrder(servers),
        server ->
            Continuum.points(KeyHash.XXH3, server.label(), server.weight() * pointsPerWeight));
  }

  static List<Server> inLabelOrder(List<Server> servers) {
    return servers.stream().sorted(Comparator.comparing(Server::label)).toList();
  }

  static long totalWeight(List<Server> servers) {
    return servers.stream().mapToLong(Server::weight).sum();
  }

  static void requireRoomFor(List<Server> servers, int pointsPerWeight) {
    if (totalWeight(servers) > MAX_POINTS / pointsPerWeight) {
      throw new IllegalArgumentException(
          "the weights add up to %d, and this placement has room for %d; scale them down"
              .formatted(totalWeight(servers), MAX_POINTS / pointsPerWeight));
    }
  }
}
