package dev.ringway.app.coordination;

import dev.ringway.app.admin.RingControl;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.RingStatus;
import dev.ringway.handover.Steward;
import java.util.Optional;

/** A pool that has a coordinator. */
record StewardControl(Steward own, RingRecord record) implements RingControl {
  @Override
  public RingStatus status() {
    return own.status();
  }

  @Override
  public boolean leadsHere() {
    return record.isElected();
  }

  @Override
  public Optional<Steward> steward() {
    return Optional.of(own);
  }
}
