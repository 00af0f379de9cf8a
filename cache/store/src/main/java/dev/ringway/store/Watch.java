package dev.ringway.store;

/**
 * Notices every put of one key and every change of its expiry, until it is closed. It does not
 * notice a removal, which a seek shows. Two keys with the same 64-bit hash count as one.
 */
public final class Watch implements AutoCloseable {
  private final Watches watches;
  private final long hash;
  private final Watches.Tally tally;
  private final long writesBefore;

  Watch(Watches watches, long hash) {
    this.watches = watches;
    this.hash = hash;
    tally = watches.join(hash);
    writesBefore = tally.writes;
  }

  /** Ask while the key is locked. */
  public boolean sawWrite() {
    return tally.writes != writesBefore;
  }

  /** Call it once. It needs no lock. */
  @Override
  public void close() {
    watches.leave(hash);
  }
}
