package dev.ringway.handover.survey;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Loop;

/** The way in to this package. Any thread but the loop's may use it. */
@SuppressWarnings("DoNotCallSuggester")
public record Survey(PoolSettings pool, Cluster cluster, Loop loop) {
  /** Connects to a server, or throws {@link AccessException}. */
  public ServerAccess open(Server server) {
    return pool.backend().ownProtocol() == Protocol.RESP
        ? new RespAccess(server, this)
        : new MemcachedAccess(server, loop);
  }

  /**
   * Says what a change would move, or throws {@code ChangeRefusedException}. Changes nothing.
   *
   * @param begun the first epoch of the change
   * @param wipe whether a server that joins may hold data
   */
  public Plan plan(RingState begun, boolean wipe) {
    throw new UnsupportedOperationException();
  }
}
