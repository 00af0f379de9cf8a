package dev.ringway.ring.change;

import java.util.Map;
import java.util.function.LongSupplier;

/**
 * What one router, client or leader knows of the ring, and for how long it may act on that. Safe to
 * share between threads.
 *
 * <p>Every method that takes a state adopts it if it is newer, and throws {@link
 * ChangeRefusedException} if it belongs to another cluster.
 */
public final class Party {
  private final LongSupplier clock;
  private volatile Lease lease;

  /** Begins with a lease that has run out. The clock is monotonic, in nanoseconds. */
  public Party(RingState state, LongSupplier clock) {
    this.clock = clock;
    lease = new Lease(View.of(state), clock.getAsLong());
  }

  /** Returns the lease of the newest epoch known. A request keeps the one that routed it. */
  public Lease lease() {
    return lease;
  }

  /** Takes a state that may be out of date, as from a watch. Renews nothing. */
  public synchronized void learn(RingState state) {
    RingState known = lease.view().state();
    if (!known.isStored()) {
      // Finding no marker earlier says nothing of how new this one is, so no time carries over.
      lease = new Lease(lease.view().next(state), clock.getAsLong());
      return;
    }
    if (!state.cluster().id().equals(known.cluster().id())) {
      throw Changes.refusal(
          "serve this ring",
          "its servers belong to the cluster %s, not %s"
              .formatted(state.cluster().id(), known.cluster().id()),
          "Use that cluster's ZooKeeper, or stop its routers and take over with --take-over");
    }
    if (state.epoch() > known.epoch()) {
      lease = lease.carryOver(state);
    }
  }

  /** Takes the state from a read that a quorum confirmed, and the time before that was sent. */
  public synchronized void renewByCoordinator(RingState state, long sentNanos) {
    learn(state);
    lease.renewFrom(sentNanos);
  }

  /** Renews the lease of a fixed list, after a round of reads that found no marker. */
  public synchronized void renewUnmarked(long sentNanos) {
    if (!lease.view().state().isStored()) {
      lease.renewFrom(sentNanos);
    }
  }

  /**
   * Takes the markers that one round of reads has found so far, by address, and the time before the
   * first read was sent. Call it as each arrives, so that a silent server delays nothing.
   *
   * @return whether they came from at least half of the newest state's voters, and so renewed
   */
  public synchronized boolean renewByMarkers(Map<String, RingState> markers, long sentNanos) {
    markers.values().forEach(this::learn);
    var voters = lease.view().state().voters();
    boolean enough = 2 * voters.stream().filter(markers::containsKey).count() >= voters.size();
    if (enough) {
      lease.renewFrom(sentNanos);
    }
    return enough;
  }
}
