package dev.ringway.router;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.transport.ListenSettings;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pool, and where its clients connect. Requests are passed on in the protocol that they came in,
 * so the pool's servers must speak each protocol listed here.
 *
 * @param credentials what clients must log in with, or null
 */
public record Route(
    PoolSettings pool, Map<Protocol, ListenSettings> listeners, @Nullable Credentials credentials) {
  public Route {
    listeners = Map.copyOf(listeners);
    if (listeners.isEmpty()) {
      throw new IllegalArgumentException(
          "pool '" + pool.name() + "' listens nowhere; give it an address to listen on");
    }
  }

  /** Asks its clients for what it gives its servers, as twemproxy does. */
  public Route(PoolSettings pool, Map<Protocol, ListenSettings> listeners) {
    this(pool, listeners, pool.access().credentials());
  }

  /** Whether the other pool keeps its keys in another database of one of this pool's servers. */
  boolean sharesServersWith(Route other) {
    Set<String> own = pool.servers().stream().map(Server::address).collect(Collectors.toSet());
    return other.pool.database() != pool.database()
        && other.pool.servers().stream().map(Server::address).anyMatch(own::contains);
  }
}
