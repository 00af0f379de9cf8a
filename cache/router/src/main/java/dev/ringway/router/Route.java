package dev.ringway.router;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.transport.ListenSettings;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A pool, and where its clients connect. Requests are passed on in the protocol that they came in,
 * so the pool's servers must speak each protocol listed here.
 */
public record Route(PoolSettings pool, Map<Protocol, ListenSettings> listeners) {
  public Route {
    listeners = Map.copyOf(listeners);
    if (listeners.isEmpty()) {
      throw new IllegalArgumentException(
          "pool '" + pool.name() + "' listens nowhere; give it an address to listen on");
    }
    if (pool.password() != null && listeners.containsKey(Protocol.MEMCACHED)) {
      throw new IllegalArgumentException(
          "pool '%s' has a password, which memcached's text protocol cannot carry; remove one of the two"
              .formatted(pool.name()));
    }
  }

  /** Whether the other pool keeps its keys in another database of one of this pool's servers. */
  boolean sharesServersWith(Route other) {
    Set<String> own = pool.servers().stream().map(Server::address).collect(Collectors.toSet());
    return other.pool.database() != pool.database()
        && other.pool.servers().stream().map(Server::address).anyMatch(own::contains);
  }
}
