package dev.ringway.store;

import java.util.function.LongSupplier;

/**
 * Makes room in a shard: from dead space first, then from expired items, and last by eviction.
 *
 * <p>It works a few pages ahead of need, and a call may move only so many used items. A long run of
 * them is thus passed over many puts. Only if the pages run out first is a used item evicted.
 */
final class Reclaimer {
  /** Moving records takes new pages before it frees the old ones. */
  private static final int RESERVE_PAGES = 5;

  private static final int PAGES_AHEAD = 2;

  // Work is counted in small records moved.
  private static final int WORK_PER_CALL = 512;
  private static final int WORK_PER_PAGE = 256;
  private static final int BYTES_PER_WORK = 512;

  private final Items items;
  private final Pages pages;
  private final Policy policy;
  private final Sweeper sweeper;
  private final LongSupplier clock;
  private final Batch batch;
  private final Item item;
  private int budget;

  Reclaimer(Items items, Policy policy, Sweeper sweeper, LongSupplier clock) {
    this.items = items;
    this.policy = policy;
    this.sweeper = sweeper;
    this.clock = clock;
    pages = items.pages;
    batch = new Batch(items);
    item = items.newView();
  }

  /** Sees to it that so many pages can be taken. It may move or evict any item. */
  void makeRoom(int pageCount) {
    if (pages.free() < pageCount + RESERVE_PAGES + PAGES_AHEAD) {
      reclaim(pageCount);
    }
  }

  /** Evicts exactly as many items as there are above the limit. */
  void shrinkTo(long itemLimit) {
    budget = WORK_PER_CALL;
    while (items.count() > itemLimit) {
      evictOldest(1, clock.getAsLong());
    }
  }

  private void reclaim(int pageCount) {
    long now = clock.getAsLong();
    int needed = pageCount + RESERVE_PAGES;
    budget = WORK_PER_CALL + WORK_PER_PAGE * Math.max(0, pageCount - Log.PAGES_PER_APPEND);
    int sweeps = 1;
    while (pages.free() < needed + (budget > 0 ? PAGES_AHEAD : 0)) {
      int dirtiest = items.segments.dirtiest();
      if (dirtiest != Pages.NONE) {
        compact(dirtiest, now);
      } else if (sweeps > 0 && items.schedule.earliest() <= now) {
        sweeps -= sweepPaysOff(now) ? 0 : 1;
      } else if (items.count() > 0) {
        evictOldest(Pages.PAGE_BYTES, now);
      } else {
        throw new IllegalStateException("an empty shard has no room for " + pageCount + " pages");
      }
    }
  }

  /** Sweeps the next due segment. False if that made no room, so that eviction must. */
  private boolean sweepPaysOff(long now) {
    int free = pages.free();
    boolean swept = sweeper.sweepNext(now);
    return !swept || pages.free() > free || items.segments.dirtiest() != Pages.NONE;
  }

  /** Moves the live items of a segment to the young end of its log, which frees the segment. */
  private void compact(int segment, long now) {
    Log log = items.logOf(segment);
    for (boolean remains = true; remains; ) {
      int count = gatherFront(segment, Pages.PAGE_BYTES);
      for (int i = 0; i < count; i++) {
        item.load(batch.address(i));
        if (item.isExpiredAt(now)) {
          remains = items.expire(item, batch.hash(i));
        } else {
          remains = canMove() ? move(batch.hash(i), log) : items.evict(item, batch.hash(i));
        }
      }
    }
  }

  private void evictOldest(int bytes, long now) {
    Log log = policy.victims();
    int count = gatherFront(log.oldestSegment(), bytes);
    for (int i = 0; i < count; i++) {
      item.load(batch.address(i));
      long hash = batch.hash(i);
      if (item.isExpiredAt(now)) {
        items.expire(item, hash);
      } else if (item.uses() > 0 && budget > -WORK_PER_CALL && canMove()) {
        move(hash, policy.reprieve(item, log));
      } else {
        policy.evicted(hash, log);
        items.evict(item, hash);
      }
    }
  }

  private boolean canMove() {
    return pages.free() >= Log.PAGES_PER_APPEND;
  }

  private boolean move(long hash, Log target) {
    budget -= 1 + item.recordBytes() / BYTES_PER_WORK;
    return items.move(item, hash, target);
  }

  /** Batches the segment's first live items, until they take so many bytes, and counts them. */
  private int gatherFront(int segment, int bytes) {
    int address = items.segments.front(segment);
    int deadAtFront = 0;
    for (item.load(address); item.isDead(); item.load(address)) {
      deadAtFront += item.recordBytes();
      address = pages.advance(address, item.recordBytes());
    }
    if (deadAtFront > 0) {
      items.segments.trimFront(segment, deadAtFront);
    }
    for (int left = items.segments.span(segment); ; item.load(address)) {
      left -= item.recordBytes();
      boolean full = !item.isDead() && (batch.add(item) || (bytes -= item.totalBytes()) <= 0);
      if (full || left == 0) {
        return batch.prefetch();
      }
      address = pages.advance(address, item.recordBytes());
    }
  }
}
