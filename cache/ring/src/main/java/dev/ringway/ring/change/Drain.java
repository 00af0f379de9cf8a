package dev.ringway.ring.change;

import java.util.Objects;

/**
 * What a party waits for when it leaves an epoch, so that no request overtakes an earlier one on
 * the same key. The two epochs need not be adjacent.
 *
 * <p>A party keeps one for every epoch in which it has unanswered requests, always against the
 * newest view: a later epoch may fence the very server that it is waiting for.
 */
public record Drain(View left, View newest) {
  /**
   * Whether the requests sent on this route of the epoch left must be answered, not merely timed
   * out, before the party acknowledges the newest. If not, it may fail them at once.
   */
  public boolean waitsFor(int route) {
    return switch (route) {
      case View.NOBODY -> false;
      case View.HANDOVER -> Objects.equals(left.state().leader(), newest.state().leader());
      default -> newest.uses(left.addressOf(route));
    };
  }

  /**
   * Returns the route of the epoch left that must have answered before the key is sent again, or
   * {@link View#NOBODY} if the key can go at once. So a silent server holds up only its own keys.
   */
  public int blockerOf(byte[] key, int offset, int length) {
    int before = left.routeOf(key, offset, length);
    int after = newest.routeOf(key, offset, length);
    return after != View.NOBODY && !isSame(before, after) && waitsFor(before)
        ? before
        : View.NOBODY;
  }

  private boolean isSame(int before, int after) {
    if (before < 0 || after < 0) {
      return before == after;
    }
    // A party that adopts a stored ring makes new connections.
    return left.state().isStored() && left.addressOf(before).equals(newest.addressOf(after));
  }
}
