package dev.ringway.store;

import static dev.ringway.store.Pages.NONE;
import static dev.ringway.store.Pages.PAGE_BYTES;

/**
 * The position in a segment that is still being filled.
 *
 * <p>When a record does not fit in the last page, the segment ends if that wastes little, and
 * otherwise the record runs on into another page. So small records get segments of one page, larger
 * ones get a few, and either way a segment holds at most a few hundred of them.
 */
final class SegmentWriter {
  private static final int MOST_SEGMENT_PAGES = 16;
  private static final int WASTE_PER_PAGE = PAGE_BYTES / 200;

  private final Segments segments;
  private int segment = NONE;
  private int pageCount;
  private int lastPage;
  private int gap;

  SegmentWriter(Segments segments) {
    this.segments = segments;
  }

  int segment() {
    return segment;
  }

  /** Turns to a new, empty segment, or to {@link Pages#NONE}. */
  void turnTo(int segment) {
    this.segment = segment;
    lastPage = segment;
    pageCount = 1;
    gap = PAGE_BYTES;
  }

  boolean accepts(Item shape) {
    return segment != NONE && (shape.recordBytes() <= gap || mayRunOn(shape));
  }

  /** Returns the address of room for a record that it accepts. */
  int reserve(int bytes) {
    int address = Pages.startOf(lastPage) + PAGE_BYTES - gap;
    if (bytes > gap) {
      lastPage = segments.extend(segment, lastPage);
      pageCount++;
      gap += PAGE_BYTES;
    }
    gap -= bytes;
    segments.addRecord(segment, bytes);
    return address;
  }

  private boolean mayRunOn(Item shape) {
    return gap >= shape.prefixBytes()
        && gap > WASTE_PER_PAGE * pageCount
        && pageCount < MOST_SEGMENT_PAGES;
  }
}
