package dev.ringway.pool;

import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Party;
import dev.ringway.ring.change.RingState;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What this process knows of a pool's ring. Safe to share between threads. */
public final class Membership {
  private final Party party;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  Membership(RingState state) {
    party = new Party(state, System::nanoTime);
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
    listeners.forEach(Runnable::run);
  }

  /** Takes the state from a read that a quorum confirmed, and {@code nanoTime} before that. */
  public void renewByCoordinator(RingState state, long sentNanos) {
    party.renewByCoordinator(state, sentNanos);
    listeners.forEach(Runnable::run);
  }

  /** Returns the newest epoch before which this process has no unanswered request. */
  public long acknowledged() {
    return state().epoch();
  }

  /** Runs the listener, on any thread, when the state or {@link #acknowledged} may be new. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }
}
