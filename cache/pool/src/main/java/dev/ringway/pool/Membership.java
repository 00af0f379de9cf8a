package dev.ringway.pool;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Party;
import dev.ringway.ring.change.RingState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this process knows of a pool's ring. Safe to share between threads. */
public final class Membership {
  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

  private final String pool;
  private final Party party;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();
  private final AtomicBoolean isMarked;
  private volatile @Nullable String outage;

  Membership(String pool, RingState state) {
    this.pool = pool;
    party = new Party(state, System::nanoTime);
    isMarked = new AtomicBoolean(state.isStored());
  }

  public Lease lease() {
    return party.lease();
  }

  /** Returns the newest state known. */
  public RingState state() {
    return lease().view().state();
  }

  /** Takes a stored state that may be out of date, as from a watch. */
  public void learn(RingState state) {
    party.learn(state);
    if (isMarked.compareAndSet(false, true)) {
      LOG.info(
          "Pool '{}' follows the ring of the cluster {}, whose markers are on its servers, in place of its own list",
          pool,
          state.cluster().id());
    }
    changed();
  }

  /** Takes a marker's state for a pool that serves nobody. */
  void learnIfOurs(RingState marked) {
    RingState known = state();
    if (!known.isStored() || known.cluster().id().equals(marked.cluster().id())) {
      party.learn(marked);
    }
  }

  /** Takes the state from a read that a quorum confirmed, and {@code nanoTime} before that. */
  public void renewByCoordinator(RingState state, long sentNanos) {
    party.renewByCoordinator(state, sentNanos);
    changed();
  }

  boolean renewByMarkers(Map<String, RingState> markers, long sentNanos) {
    Lease before = lease();
    boolean renewed = party.renewByMarkers(markers, sentNanos);
    if (renewed || lease() != before) {
      changed();
    }
    return renewed;
  }

  void renewUnmarked(long sentNanos) {
    party.renewUnmarked(sentNanos);
    noteOutage(null);
  }

  void noteOutage(@Nullable String reason) {
    outage = reason;
    changed();
  }

  /** Says why no server of a fixed list can be reached. Null if one can, or is only silent. */
  @Nullable String outage() {
    return state().isStored() ? null : outage;
  }

  /** Returns the newest epoch before which this process has no unanswered request. */
  public long acknowledged() {
    long newest = state().epoch();
    return lanes.stream().mapToLong(Lane::acknowledged).reduce(newest, Math::min);
  }

  /** Runs the listener, on any thread, when the state or {@link #acknowledged} may be new. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  public void removeListener(Runnable listener) {
    listeners.remove(listener);
  }

  List<Lane> lanes() {
    return lanes;
  }

  void changed() {
    listeners.forEach(Runnable::run);
  }
}
