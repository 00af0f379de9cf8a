package dev.ringway.ring.change;

/**
 * The right to serve by one epoch's view. It is renewed only while that epoch is the newest known,
 * so a request that was routed by it cannot succeed long after the ring has moved on. Any thread
 * may use it.
 */
public final class Lease {
  private final View view;
  private volatile long endNanos;

  Lease(View view, long endNanos) {
    this.view = view;
    this.endNanos = endNanos;
  }

  public View view() {
    return view;
  }

  /** Takes a reading of the party's clock, made after the reply in question arrived. */
  public boolean holdsAt(long nanos) {
    return nanos - endNanos < 0;
  }

  public long endNanos() {
    return endNanos;
  }

  void renewFrom(long sentNanos) {
    long end = sentNanos + view.state().cluster().lease().toNanos();
    if (end - endNanos > 0) {
      endNanos = end;
    }
  }

  /** Whoever waits out an epoch waits out all earlier ones, so the time left carries over. */
  Lease carryOver(RingState next) {
    return new Lease(view.next(next), endNanos);
  }
}
