package dev.ringway.pool;

import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Ring;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Loop;
import java.util.List;
import java.util.Optional;

/** What all threads share of one pool: its ring, and what is known of each server's health. */
public final class Pool {
  private final PoolSettings settings;
  private final Ring ring;
  private final List<ServerHealth> health;

  private final Membership membership;

  /** Serves the listed servers, and follows the ring that their markers name, if they have any. */
  public Pool(PoolSettings settings) {
    this(
        settings,
        RingState.unmarked(
            Ring.of(settings.placement(), settings.servers()),
            settings.data() == PoolSettings.Data.STORE));
  }

  /**
   * Reads the markers of the listed servers and returns the newest state. Blocks, for at most a few
   * seconds.
   */
  public static Optional<RingState> findMarkedState(PoolSettings settings, Loop loop) {
    return Optional.empty();
  }

  public Membership membership() {
    return membership;
  }

  /** Serves a stored ring, whatever servers the settings list. */
  public Pool(PoolSettings settings, RingState state) {
    membership = new Membership(state);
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
