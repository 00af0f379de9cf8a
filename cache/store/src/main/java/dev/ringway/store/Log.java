package dev.ringway.store;

import static dev.ringway.store.Pages.NONE;
import static dev.ringway.store.Pages.PAGE_BYTES;

/**
 * A queue of items, oldest first, packed end to end in segments.
 *
 * <p>When a record does not fit in the last page, the segment ends if that wastes little, and
 * otherwise the record runs on into another page. So small records get segments of one page, larger
 * ones get a few, and either way a segment holds at most a few hundred of them.
 */
final class Log {
  /** An append takes no more pages. */
  static final int PAGES_PER_APPEND = 2;

  private static final int MOST_SEGMENT_PAGES = 16;
  private static final int WASTE_PER_PAGE = PAGE_BYTES / 200;

  private final int id;
  private final Segments segments;
  private final SegmentList order;
  private int open = NONE;
  private int openPages;
  private int lastPage;
  private int gap;
  private long bytes;
  private int count;

  Log(int id, Segments segments) {
    this.id = id;
    this.segments = segments;
    order = segments.newLogOrder();
  }

  long bytes() {
    return bytes;
  }

  int count() {
    return count;
  }

  int oldestSegment() {
    return order.first();
  }

  /** Sets aside room at the young end for a record of this shape, and returns its address. */
  int append(Item shape) {
    int size = shape.recordBytes();
    if (open == NONE || (size > gap && endsSegment(shape))) {
      openSegment();
    }
    int address = Pages.startOf(lastPage) + PAGE_BYTES - gap;
    if (size > gap) {
      lastPage = segments.extend(open, lastPage);
      openPages++;
      gap += PAGE_BYTES;
    }
    gap -= size;
    segments.addRecord(open, size);
    bytes += shape.totalBytes();
    count++;
    return address;
  }

  /** Marks a record dead. Frees its segment and returns false if no other is live there. */
  boolean drop(Item item, int segment) {
    bytes -= item.totalBytes();
    count--;
    item.markDead();
    if (segments.dropRecord(segment, item.recordBytes())) {
      return true;
    }
    order.remove(segment);
    segments.release(segment);
    if (segment == open) {
      open = NONE;
    }
    return false;
  }

  /** Files the segment for compaction, if it has the dead space for that and is closed. */
  void regrade(int segment) {
    if (segment != open) {
      segments.regrade(segment);
    }
  }

  void clear() {
    order.clear();
    open = NONE;
    bytes = 0;
    count = 0;
  }

  private boolean endsSegment(Item shape) {
    return gap < shape.prefixBytes()
        || gap <= WASTE_PER_PAGE * openPages
        || openPages >= MOST_SEGMENT_PAGES;
  }

  private void openSegment() {
    if (open != NONE) {
      segments.regrade(open);
    }
    open = segments.create(id);
    order.addLast(open);
    lastPage = open;
    openPages = 1;
    gap = PAGE_BYTES;
  }
}
