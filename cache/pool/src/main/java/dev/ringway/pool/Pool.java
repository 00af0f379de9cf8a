package dev.ringway.pool;

import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Ring;
import dev.ringway.transport.Loop;
import java.util.List;

/** What all threads share of one pool: its ring, and what is known of each server's health. */
public final class Pool {
  private final PoolSettings settings;
  private final Ring ring;
  private final List<ServerHealth> health;

  public Pool(PoolSettings settings) {
    this.settings = settings;
    ring = Ring.of(settings.placement(), settings.servers());
    health = ring.servers().stream().map(server -> new ServerHealth(settings, server)).toList();
  }

  public PoolSettings settings() {
    return settings;
  }

  /** Opens links for use on this loop alone. Any thread may call it. */
  public Lane openLane(Loop loop, Protocol protocol) {
    ServerLink[] links = new ServerLink[health.size()];
    for (int i = 0; i < links.length; i++) {
      links[i] = new ServerLink(loop, protocol, settings, ring.servers().get(i), health.get(i));
      if (settings.preconnect()) {
        loop.execute(links[i]::connect);
      }
    }
    return new Lane(ring, links);
  }
}
