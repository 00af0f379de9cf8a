package dev.ringway.store;

import java.util.function.LongSupplier;

/**
 * Makes room in a shard: from dead space first, then from expired items, and last by eviction.
 *
 * <p>It works ahead of need, a little on each call, so a long run of used items is passed over many
 * puts. If the free pages run out first, it moves only so many more, and then evicts used items
 * too.
 */
final class Reclaimer {
  /** Moving records takes new pages before it frees the old ones. */
  private static final int RESERVE_PAGES = 6;

  private static final int LEAST_PAGES_AHEAD = 2;
  private static final int PAGES_PER_PAGE_AHEAD = 512;

  // Work is counted in small records moved or evicted.
  private static final int WORK_AHEAD = 192;
  private static final int WORK_PER_SWEEP = 32;
  private static final int BYTES_PER_WORK = 512;
  private static final int REPRIEVES_PER_CALL = 512;
  private static final int REPRIEVES_PER_PAGE = 128;

  // Patience is counted in segments swept in vain.
  private static final int MOST_PATIENCE = 64;
  private static final int PATIENCE_PER_SUCCESS = 8;

  private final Items items;
  private final Pages pages;
  private final Policy<Log> policy;
  private final Sweeper sweeper;
  private final LongSupplier clock;
  private final Batch batch;
  private final Item item;
  private final int pagesAhead;
  private int work;
  private int reprieves;
  private int patience = MOST_PATIENCE;

  Reclaimer(Items items, Policy<Log> policy, Sweeper sweeper, LongSupplier clock) {
    this.items = items;
    this.policy = policy;
    this.sweeper = sweeper;
    this.clock = clock;
    pages = items.pages;
    pagesAhead = LEAST_PAGES_AHEAD + pages.capacity() / PAGES_PER_PAGE_AHEAD;
    batch = new Batch(items);
    item = items.newView();
  }

  /** Sees to it that so many pages can be taken. It may move or evict any item. */
  void makeRoom(int pageCount) {
    if (pages.free() < pageCount + RESERVE_PAGES + pagesAhead) {
      reclaim(pageCount);
    }
  }

  /** Evicts exactly as many items as there are above the limit. */
  void shrinkTo(long itemLimit) {
    reprieves = REPRIEVES_PER_CALL;
    while (items.count() > itemLimit) {
      evictOldest(1, clock.getAsLong());
    }
  }

  private void reclaim(int pageCount) {
    long now = clock.getAsLong();
    int needed = pageCount + RESERVE_PAGES;
    work = 0;
    reprieves = REPRIEVES_PER_CALL + REPRIEVES_PER_PAGE * pageCount;
    patience = Math.max(1, patience);
    while (pages.free() < needed + (work < WORK_AHEAD ? pagesAhead : 0)) {
      int dirtiest = items.segments.dirtiest();
      if (dirtiest != Pages.NONE && !mightDropPinned(dirtiest)) {
        compact(dirtiest, now);
      } else if (patience > 0 && items.schedule.earliest() <= now) {
        sweep(now);
      } else if (items.count() > 0) {
        evictOldest(Pages.PAGE_BYTES, now);
      } else {
        throw new IllegalStateException("an empty shard has no room for " + pageCount + " pages");
      }
    }
  }

  /** A compaction that runs out of pages evicts, so other items make room for this one first. */
  private boolean mightDropPinned(int segment) {
    return pages.free() < RESERVE_PAGES
        && items.logOf(segment) == items.pinned
        && items.evictableCount() > 0;
  }

  /** Sweeps the next due segment. Sweeps that make room earn patience with those that do not. */
  private void sweep(long now) {
    work += WORK_PER_SWEEP;
    int free = pages.free();
    if (sweeper.sweepNext(now)) {
      boolean madeRoom = pages.free() > free || items.segments.dirtiest() != Pages.NONE;
      patience = madeRoom ? Math.min(MOST_PATIENCE, patience + PATIENCE_PER_SUCCESS) : patience - 1;
    }
  }

  /** Moves the live items of a segment to the young end of its log, which frees the segment. */
  private void compact(int segment, long now) {
    boolean remains = true;
    while (remains) {
      remains = clearFront(segment, Pages.PAGE_BYTES, false, now);
    }
  }

  private void evictOldest(int bytes, long now) {
    // The limit on pinned items leaves room for any write. Should that fail, the store goes on.
    Log victims = items.evictableCount() > 0 ? policy.victims() : items.pinned;
    clearFront(victims.oldestSegment(), bytes, true, now);
  }

  /** Takes about so many bytes of items off the segment. False if that was all, and it is freed. */
  private boolean clearFront(int segment, int bytes, boolean evicting, long now) {
    Log log = items.logOf(segment);
    int recordBytes = gatherFront(segment, bytes);
    int count = batch.prefetch();
    boolean remains = true;
    for (int i = 0; i < count; i++) {
      item.load(batch.address(i));
      remains = judge(batch.hash(i), log, evicting, now);
    }
    if (remains) {
      items.segments.trimFront(segment, recordBytes);
    }
    return remains;
  }

  private boolean judge(long hash, Log log, boolean evicting, long now) {
    if (item.isExpiredAt(now)) {
      work++;
      return items.expire(item, hash);
    }
    boolean keep = !evicting || (item.uses() > 0 && reprieves > 0);
    if (keep && pages.free() >= Log.PAGES_PER_APPEND) {
      int cost = 1 + item.recordBytes() / BYTES_PER_WORK;
      work += cost;
      reprieves -= evicting ? cost : 0;
      if (evicting) {
        item.setUses(policy.usesAfterReprieve(item.uses(), log));
      }
      int address = evicting ? items.main.append(item) : log.appendSurvivor(item);
      return items.move(item, hash, address);
    }
    work++;
    policy.evicted(hash, log);
    return items.evict(item, hash);
  }

  /**
   * Batches the first live items, up to so many bytes. Returns the length of the records passed.
   */
  private int gatherFront(int segment, int bytes) {
    int span = items.segments.span(segment);
    int address = items.segments.front(segment);
    int passed = 0;
    while (true) {
      item.load(address);
      passed += item.recordBytes();
      boolean full = !item.isDead() && (batch.add(item) || (bytes -= item.totalBytes()) <= 0);
      if (full || passed == span) {
        return passed;
      }
      address = pages.advance(address, item.recordBytes());
    }
  }
}
