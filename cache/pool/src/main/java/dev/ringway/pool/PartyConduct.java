package dev.ringway.pool;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;

/**
 * The conduct of links that carry clients' requests. A fixed list with no marker needs no lease.
 */
enum PartyConduct implements Conduct {
  TO_SERVER {
    @Override
    public void greet(Greeting greeting, Lease lease) {
      PoolSettings pool = greeting.pool();
      RingState state = lease.view().state();
      greeting.logIn(pool.database());
      if (state.isStored()) {
        greeting.vet(state.cluster());
        greeting.ask(out -> announce(greeting.protocol(), lease, out), reply -> {});
      } else if (pool.backend() == Backend.RINGWAY) {
        greeting.identify(greeting::useDeadlinesOnRingway);
      }
    }

    @Override
    public void announce(Protocol protocol, Lease lease, Output out) {
      RingState state = lease.view().state();
      if (protocol == Protocol.RESP) {
        Resp.command(
            out, "CLIENT", "SETNAME", ConnectionNames.PARTY.of(state.cluster(), state.epoch()));
      } else {
        protocol.writeProbe(out);
      }
    }
  },

  /** A Java client also guards a fixed list of Redis servers against old data, by their runs. */
  CLIENT_TO_SERVER {
    @Override
    public void greet(Greeting greeting, Lease lease) {
      TO_SERVER.greet(greeting, lease);
      if (greeting.pool().backend() == Backend.REDIS && !lease.view().state().isStored()) {
        greeting.identify(() -> {});
      }
    }

    @Override
    public void announce(Protocol protocol, Lease lease, Output out) {
      TO_SERVER.announce(protocol, lease, out);
    }
  },

  TO_HANDOVER {
    @Override
    public void greet(Greeting greeting, Lease lease) {
      greeting.logIn(0);
      greeting.useDeadlines();
    }
  };

  @Override
  public boolean permits(Lease lease, long nowNanos) {
    return lease.holdsAt(nowNanos) || !lease.view().state().isStored();
  }
}
