package dev.ringway.ring.change;

/**
 * Work on one server, which the leader's shell does and then reports to {@link Leader#report}.
 *
 * <p>A task that touches keys begins only when the handover has ended all that it began in earlier
 * epochs, on servers still in use. It may be given up as soon as there is a newer epoch.
 */
public record Task(Kind kind, String address, long epoch) {
  /** What to do, and what counts as success. */
  public enum Kind {
    /**
     * Write the epoch's state as the marker, in the two steps by which a party puts one back. Never
     * replace a newer one, or, on a server in use, one from another run of the server.
     */
    MARK,
    /** Read the marker. Succeeds only if it is the very write of the last MARK, not a like one. */
    CONFIRM,
    /**
     * End, at the server, the parties' connections that have not announced this epoch. memcached
     * cannot, and need not: a late write there is a whole value, and has an unknown outcome.
     */
    CUT_OFF,
    /** Cut off as above, then delete every key. Only in a cache, on a server that nobody uses. */
    EMPTY,
    /** List the keys, and delete those that {@link Leftovers} includes. */
    CLEAN,
    /**
     * List the keys, and move those whose {@link View#sourceOf} is this server. Succeeds only if a
     * whole listing has left none behind.
     */
    SWEEP
  }
}
