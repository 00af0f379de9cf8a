package dev.ringway.app.admin;

import dev.ringway.cluster.Progress;
import dev.ringway.handover.RingStatus;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Pool;
import dev.ringway.ring.change.RingState;
import java.util.Optional;

/** What the admin API can do with one pool. */
public interface RingControl {
  RingStatus status();

  boolean leadsHere();

  /** Returns who takes orders; nobody does in a router without a coordinator. */
  Optional<Steward> steward();

  /** Shows the ring of a router that has no coordinator. */
  static RingControl readOnly(Pool pool) {
    return new RingControl() {
      @Override
      public RingStatus status() {
        RingState state = pool.membership().state();
        return new RingStatus(state, RingStatus.healthIn(pool, state), Progress.NONE, 0, 0, false);
      }

      @Override
      public boolean leadsHere() {
        return false;
      }

      @Override
      public Optional<Steward> steward() {
        return Optional.empty();
      }
    };
  }
}
