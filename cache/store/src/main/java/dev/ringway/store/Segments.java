package dev.ringway.store;

import static dev.ringway.store.Pages.NONE;

/**
 * The bookkeeping of a shard's segments.
 *
 * <p>A segment is a short chain of pages packed with whole records, so it can be emptied and freed
 * on its own. It is named by its first page, whose row has its fields. Closed segments with enough
 * dead space to be worth compacting are filed by how much they have.
 */
final class Segments {
  static final long NO_EXPIRY = Long.MAX_VALUE;

  /** In every page of a segment: the segment. */
  private static final int OWNER = 4;

  /** The address of the first record that has not been taken off the front. */
  private static final int FRONT = 8;

  /** The bytes of the records from the front on, live or dead. */
  private static final int SPAN = 12;

  private static final int LIVE_BYTES = 16;
  private static final int LOG_AND_GRADE = 20;

  /** No live item of the segment expires earlier. {@link #NO_EXPIRY} in all other pages. */
  static final int EARLIEST_EXPIRY = 40;

  private static final int LOG_LINKS = 24;
  private static final int GRADE_LINKS = 32;

  /** A segment's grade is its dead space in twelfths. */
  private static final int GRADES = 12;

  /** Compacting a cleaner segment would copy more than five bytes to gain one. */
  private static final int LEAST_DIRTY_GRADE = 2;

  private final Pages pages;
  private final SegmentList[] byGrade = new SegmentList[GRADES];
  private int dirtyCount;

  Segments(Pages pages) {
    this.pages = pages;
    for (int grade = 0; grade < GRADES; grade++) {
      byGrade[grade] = new SegmentList(pages, GRADE_LINKS);
    }
  }

  SegmentList newLogOrder() {
    return new SegmentList(pages, LOG_LINKS);
  }

  int create(int log) {
    int segment = pages.allocate();
    pages.putInt(segment, OWNER, segment);
    pages.putInt(segment, FRONT, Pages.startOf(segment));
    pages.putInt(segment, SPAN, 0);
    pages.putInt(segment, LIVE_BYTES, 0);
    pages.putInt(segment, LOG_AND_GRADE, log);
    return segment;
  }

  /** Adds a page after the segment's last, and returns it. */
  int extend(int segment, int lastPage) {
    int page = pages.allocate();
    pages.putInt(page, OWNER, segment);
    pages.link(lastPage, page);
    return page;
  }

  void release(int segment) {
    file(segment, 0);
    pages.putLong(segment, EARLIEST_EXPIRY, NO_EXPIRY);
    pages.releaseChain(segment);
  }

  int of(int address) {
    return pages.getInt(Pages.pageOf(address), OWNER);
  }

  int log(int segment) {
    return pages.getInt(segment, LOG_AND_GRADE) & 0xff;
  }

  int front(int segment) {
    return pages.getInt(segment, FRONT);
  }

  int span(int segment) {
    return pages.getInt(segment, SPAN);
  }

  void addRecord(int segment, int bytes) {
    add(segment, SPAN, bytes);
    add(segment, LIVE_BYTES, bytes);
  }

  /** Counts a record as dead, and says whether any is still live. */
  boolean dropRecord(int segment, int bytes) {
    return add(segment, LIVE_BYTES, -bytes) > 0;
  }

  /** Moves the front past dead records, and frees the pages passed, except the one with the row. */
  void trimFront(int segment, int bytes) {
    int front = pages.advance(front(segment), bytes);
    if (Pages.pageOf(front) != segment) {
      for (int page; (page = pages.next(segment)) != Pages.pageOf(front); ) {
        pages.link(segment, pages.next(page));
        pages.release(page);
      }
    }
    pages.putInt(segment, FRONT, front);
    add(segment, SPAN, -bytes);
  }

  /** Files a closed segment by its dead space. */
  void regrade(int segment) {
    int span = span(segment);
    int grade = (span - pages.getInt(segment, LIVE_BYTES)) * GRADES / span;
    file(segment, grade < LEAST_DIRTY_GRADE ? 0 : grade);
  }

  /** The segment that gains most from compaction, or {@link Pages#NONE} if none is worth it. */
  int dirtiest() {
    for (int grade = GRADES - 1; dirtyCount > 0 && grade >= LEAST_DIRTY_GRADE; grade--) {
      if (byGrade[grade].first() != NONE) {
        return byGrade[grade].first();
      }
    }
    return NONE;
  }

  void clear() {
    dirtyCount = 0;
    for (SegmentList list : byGrade) {
      list.clear();
    }
  }

  /** Grade 0 is not filed. */
  private void file(int segment, int grade) {
    int old = pages.getInt(segment, LOG_AND_GRADE) >>> Byte.SIZE;
    if (grade == old) {
      return;
    }
    if (old != 0) {
      byGrade[old].remove(segment);
      dirtyCount--;
    }
    if (grade != 0) {
      byGrade[grade].addLast(segment);
      dirtyCount++;
    }
    pages.putInt(segment, LOG_AND_GRADE, log(segment) | grade << Byte.SIZE);
  }

  private int add(int segment, int field, int change) {
    int value = pages.getInt(segment, field) + change;
    pages.putInt(segment, field, value);
    return value;
  }
}
