package dev.ringway.ring.change;

import java.time.Duration;

/**
 * What never changes in the life of a ring.
 *
 * @param id tells this ring's markers from another's
 * @param isStore whether the servers hold the only copy of the data
 * @param lease how long a party serves after a renewal; kept here since all must agree on it
 */
public record Cluster(String id, boolean isStore, Duration lease) {
  /** Short enough for a failover to end within ten seconds, and long enough to outlast a hiccup. */
  public static final Duration LEASE = Duration.ofSeconds(3);

  public Cluster {
    if (lease.isNegative() || lease.isZero() || lease.toDays() > 365) {
      throw new IllegalArgumentException(
          "the lease is %s; use more than 0, up to a year".formatted(lease));
    }
  }
}
