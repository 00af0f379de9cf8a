package dev.ringway.ring.change;

/** The keys that a {@link Task.Kind#CLEAN} deletes: old copies that the next epoch would serve. */
public final class Leftovers {
  private final View now;
  private final View next;

  /** Takes the view of the task's epoch. */
  public Leftovers(View view) {
    RingState state = view.state();
    now = view;
    next = view.next(state.fenced().isEmpty() ? state.advance() : Failover.release(state));
  }

  public boolean include(String address, byte[] key, int offset, int length) {
    return next.trusts(address, key, offset, length) && !now.trusts(address, key, offset, length);
  }
}
