package dev.ringway.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The operations on whole databases. Call them with no key locked or, on a cursor's own, after
 * {@link Cursor#holdAll}.
 */
public final class Databases {
  public static final int COUNT = 16;

  private static final int MOST_WANTED = 4096;
  private static final int MOST_PAGES_PER_SCAN = 64;

  /** A database's items, including expired ones that are not yet removed. */
  public record Size(long items, long expiring) {}

  private final Shard[] shards;
  private final LongSupplier clock;
  private final BooleanSupplier allAreHeld;

  Databases(Shard[] shards, LongSupplier clock, BooleanSupplier allAreHeld) {
    this.shards = shards;
    this.clock = clock;
    this.allAreHeld = allAreHeld;
  }

  /** Adds up the shards' counters, one shard at a time. */
  public Size size(int database) {
    long items = 0;
    long expiring = 0;
    for (Shard shard : shards) {
      lock(shard);
      items += shard.items.count(database);
      expiring += shard.items.expiring(database);
      unlock(shard);
    }
    return new Size(items, expiring);
  }

  /** Removes every item at one instant. The memory stays with the store. */
  public void clearAll() {
    atOneInstant(Shard::clear);
  }

  /** Empties one database at one instant. If others hold items too, it reads the whole index. */
  public void clear(int database) {
    atOneInstant(shard -> shard.clear(database));
  }

  /** Every position of a scan is below this. */
  public long positions() {
    return shards.length * KeyHash.RANKS;
  }

  /**
   * Lists some items, which does not count as using them. A scan from position 0 until it is back
   * at 0 lists each key that was there throughout exactly once, and no key twice. Locks are not
   * fair, so a caller that leaves no time between its calls starves other threads.
   *
   * @param position not negative; one that this store never gave is harmless
   * @param wanted roughly how many to list, 1 or more; there may be none, or about twice as many
   */
  public Listing scan(int database, long position, int wanted) {
    int share = Math.min(wanted, MOST_WANTED);
    long end = positions();
    List<Listing.Entry> entries = new ArrayList<>();
    for (int pages = 0;
        pages < MOST_PAGES_PER_SCAN && position < end && 2 * entries.size() < share;
        pages++) {
      Shard shard = shards[(int) (position / KeyHash.RANKS)];
      long from = position % KeyHash.RANKS;
      lock(shard);
      try {
        position += shard.lister.list(database, from, share, clock.getAsLong(), entries) - from;
      } finally {
        unlock(shard);
      }
    }
    return new Listing(entries, position < end ? position : 0);
  }

  private void atOneInstant(Consumer<Shard> change) {
    for (Shard shard : shards) {
      lock(shard);
    }
    shards[0].items.changes.cleared();
    for (Shard shard : shards) {
      change.accept(shard);
      unlock(shard);
    }
  }

  private void lock(Shard shard) {
    if (!allAreHeld.getAsBoolean()) {
      shard.lock.lock();
    }
  }

  private void unlock(Shard shard) {
    if (!allAreHeld.getAsBoolean()) {
      shard.lock.unlock();
    }
  }
}
