package dev.ringway.store;

import static dev.ringway.store.Index.SLOTS_PER_PAGE;

import java.nio.ByteBuffer;

/**
 * Keeps the index the right size for the items, with a little work on each put.
 *
 * <p>The index doubles, but not past what a full shard of today's average item would need, and
 * shrinks when it is larger than that. Beside tiny items it is packed tightly; beside larger ones,
 * where it hardly counts, it is looser and so faster.
 */
final class IndexResizer {
  private static final double TIGHT_LOAD = 0.82;
  private static final double LOOSE_LOAD = 0.55;
  private static final double TINY_ITEM_BYTES = 80;
  private static final double GROWTH_MARGIN = 0.04;
  private static final double SHRINK_MARGIN = 1.04;

  /** A table at most doubles, so one old page feeds at most this many new ones. */
  private static final int PAGES_PER_STEP = 3;

  // Work is counted in entries moved. At this pace a resize ends before the load rises by 0.03.
  private static final int WORK_PER_PUT = 40;
  private static final int BYTES_PER_WORK = 32;
  private static final int WORK_PER_STEP = 100;
  private static final int WORK_PER_REVIEW = 16 * WORK_PER_PUT;

  private static final int BATCH = 64;

  private final Items items;
  private final Reclaimer reclaimer;
  private final Pages pages;
  private final Index index;
  private final Item item;
  private final int[] batch = new int[BATCH + Bucket.SLOTS];
  private int credit;

  @SuppressWarnings("UnusedVariable") // Keeps the loads that prefetch from being optimised away.
  private int touched;

  IndexResizer(Items items, Reclaimer reclaimer) {
    this.items = items;
    this.reclaimer = reclaimer;
    pages = items.pages;
    index = items.index;
    item = items.newView();
  }

  /** Does the share of the work that falls to a put of this size. It may move or evict any item. */
  void beforePut(int bytes) {
    credit += WORK_PER_PUT + bytes / BYTES_PER_WORK;
    while (credit > WORK_PER_REVIEW) {
      if (index.isResizing() || beginResize()) {
        reclaimer.makeRoom(PAGES_PER_STEP);
        credit -= WORK_PER_STEP + movePage();
      } else {
        credit = 0;
      }
    }
  }

  /** Grows the index ahead of many puts, which then need not move its entries again and again. */
  void reserve(long count, double itemBytes) {
    int wanted =
        Math.min(
            pagesWhenFull(itemBytes), (int) (count / (loadBeside(itemBytes) * SLOTS_PER_PAGE)) + 1);
    while (index.isResizing() || index.pagesInUse() < wanted) {
      if (!index.isResizing()) {
        index.beginResize(Math.min(2 * index.pagesInUse(), wanted));
      }
      reclaimer.makeRoom(PAGES_PER_STEP);
      movePage();
    }
  }

  private boolean beginResize() {
    int current = index.pagesInUse();
    int wanted = wantedPages(current);
    if (wanted != current) {
      index.beginResize(wanted);
    }
    return wanted != current;
  }

  /** The share of its slots that the index fills beside items of this size. */
  static double loadBeside(double itemBytes) {
    return Math.max(LOOSE_LOAD, TIGHT_LOAD * Math.min(1, TINY_ITEM_BYTES / itemBytes));
  }

  private int wantedPages(int current) {
    double count = items.count();
    if (count == 0) {
      return current;
    }
    double itemBytes = items.bytes() / count;
    int whenFull = pagesWhenFull(itemBytes);
    if (count > (loadBeside(itemBytes) + GROWTH_MARGIN) * SLOTS_PER_PAGE * current) {
      return Math.min(2 * current, Math.max(whenFull, current + 1));
    }
    if (current > SHRINK_MARGIN * whenFull + 1) {
      return Math.max(whenFull, (current + 1) / 2);
    }
    return current;
  }

  private int pagesWhenFull(double itemBytes) {
    double itemPagesPerPage = loadBeside(itemBytes) * SLOTS_PER_PAGE * itemBytes / Pages.PAGE_BYTES;
    return (int) Math.ceil(pages.capacity() / (1 + itemPagesPerPage));
  }

  /** Returns the number of entries moved. */
  private int movePage() {
    int page = index.detachOldPage();
    ByteBuffer chunk = pages.chunk(Pages.startOf(page));
    int start = Pages.offsetInChunk(Pages.startOf(page));
    int moved = 0;
    int count = 0;
    for (int at = start; at < start + Pages.PAGE_BYTES; at += Pages.LINE_BYTES) {
      count = Bucket.copyAddresses(chunk, at, batch, count);
      if (count >= BATCH) {
        moved += addAgain(count);
        count = 0;
      }
    }
    pages.release(page);
    return moved + addAgain(count);
  }

  private int addAgain(int count) {
    touched = pages.touchRecords(batch, count);
    for (int i = 0; i < count; i++) {
      item.load(batch[i]);
      items.enter(items.hashOf(item), batch[i]);
    }
    return count;
  }
}
