package dev.ringway.handover.survey;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.transport.Loop;
import java.util.ArrayList;

/** The way in to this package. Any thread but the loop's may use it. */
public record Survey(PoolSettings pool, Cluster cluster, Loop loop) {
  /** Connects to a server, or throws {@link AccessException}. */
  public ServerAccess open(Server server) {
    return speaksResp() ? new RespAccess(server, this) : new MemcachedAccess(server, this);
  }

  /**
   * Says what a change would move, or throws {@code ChangeRefusedException}. Changes nothing, but
   * for trial keys that it deletes again and that expire.
   *
   * @param begun the first epoch of the change
   * @param wipe whether a server that joins may hold data, and a store's may hold leftovers
   */
  public Plan plan(RingState begun, boolean wipe) {
    Roster roster = new Roster(begun);
    try {
      return new Planner(this, roster).plan(wipe);
    } catch (Unfit | AccessException failure) {
      throw refusal(roster, failure);
    }
  }

  /**
   * Empties the servers that a change brings in, or throws {@code ChangeRefusedException}. It first
   * makes sure again that none is a member under another address, since a plan can take minutes.
   */
  public void wipeNewcomers(RingState begun) {
    Roster roster = new Roster(begun);
    try {
      new Admission(this, roster).admit(/* wipe= */ true);
      Parallel.onEach(roster.newcomers(), this::wipe);
    } catch (Unfit | AccessException failure) {
      throw refusal(roster, failure);
    }
  }

  /** Throws {@code ChangeRefusedException} if an abort in this state would strand keys. */
  public void requireWayBack(RingState state) {
    try {
      if (pool.backend().isRedis() && state.step() == Step.MOVE) {
        new DumpTrial(this, new ArrayList<>()).requireWayBack(state);
      }
    } catch (Unfit failure) {
      throw failure.asRefusalTo("abort");
    }
  }

  TextLink textLink(Server server) {
    return new TextLink(server, pool.access(), loop);
  }

  boolean speaksResp() {
    return pool.backend().ownProtocol() == Protocol.RESP;
  }

  private Server wipe(Server server) {
    try (ServerAccess access = open(server)) {
      access.empty();
      return server;
    } catch (AccessException failure) {
      throw new Unfit(
          "%s cannot be emptied (%s)".formatted(server.label(), failure.getMessage()),
          "Allow it to flush, or restart it empty");
    }
  }

  private static ChangeRefusedException refusal(Roster roster, RuntimeException failure) {
    return failure instanceof Unfit unfit
        ? unfit.asRefusalTo(roster.action())
        : Changes.refusal(roster.action(), String.valueOf(failure.getMessage()), "Try again");
  }
}
