package dev.ringway.store;

import static dev.ringway.store.Pages.NONE;

/** A doubly linked list of segments, whose links are two fields of their rows. */
final class SegmentList {
  private final Pages pages;
  private final int previousField;
  private final int nextField;
  private int first = NONE;
  private int last = NONE;

  SegmentList(Pages pages, int linkFields) {
    this.pages = pages;
    previousField = linkFields;
    nextField = linkFields + Integer.BYTES;
  }

  int first() {
    return first;
  }

  int after(int segment) {
    return pages.getInt(segment, nextField);
  }

  void addLast(int segment) {
    join(last, segment);
    join(segment, NONE);
  }

  void remove(int segment) {
    join(pages.getInt(segment, previousField), pages.getInt(segment, nextField));
  }

  void clear() {
    join(NONE, NONE);
  }

  private void join(int previous, int next) {
    if (previous == NONE) {
      first = next;
    } else {
      pages.putInt(previous, nextField, next);
    }
    if (next == NONE) {
      last = previous;
    } else {
      pages.putInt(next, previousField, previous);
    }
  }
}
