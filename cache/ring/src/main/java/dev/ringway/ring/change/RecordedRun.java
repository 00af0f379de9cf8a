package dev.ringway.ring.change;

import java.time.Duration;

/**
 * The run of a node whose data the ring uses. Only a snapshot of this run may come back.
 *
 * @param grace for how long the node may be away without being failed over; zero until it stops
 */
public record RecordedRun(String id, Duration grace) {
  public static final Duration LONGEST_GRACE = Duration.ofHours(1);

  public RecordedRun {
    if (grace.isNegative() || grace.compareTo(LONGEST_GRACE) > 0) {
      throw new IllegalArgumentException("the grace is %s; use 0 to 1 hour".formatted(grace));
    }
  }

  public boolean isRestarting() {
    return !grace.isZero();
  }
}
