package dev.ringway.store;

import static dev.ringway.store.Pages.NONE;

/**
 * A queue of items, oldest first, packed end to end in segments.
 *
 * <p>Items that outlived their neighbours tend to live on. Compaction gives them segments of their
 * own, so that they are not copied again with each new generation.
 */
final class Log {
  /** An append takes no more pages. */
  static final int PAGES_PER_APPEND = 2;

  private final int id;
  private final Segments segments;
  private final SegmentList order;
  private final SegmentWriter arrivals;
  private final SegmentWriter survivors;
  private long bytes;
  private int count;

  Log(int id, Segments segments) {
    this.id = id;
    this.segments = segments;
    order = segments.newLogOrder();
    arrivals = new SegmentWriter(segments);
    survivors = new SegmentWriter(segments);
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

  int after(int segment) {
    return order.after(segment);
  }

  /** Sets aside room at the young end for a record of this shape, and returns its address. */
  int append(Item shape) {
    return append(shape, arrivals);
  }

  int appendSurvivor(Item shape) {
    return append(shape, survivors);
  }

  /** Marks a record dead. Frees its segment and returns false if no other is live there. */
  boolean drop(Item item, int segment) {
    bytes -= item.totalBytes();
    count--;
    item.markDead();
    if (segments.dropRecord(segment, item.recordBytes())) {
      regrade(segment);
      return true;
    }
    close(segment);
    order.remove(segment);
    segments.release(segment);
    return false;
  }

  private void close(int segment) {
    if (segment == arrivals.segment()) {
      arrivals.turnTo(NONE);
    } else if (segment == survivors.segment()) {
      survivors.turnTo(NONE);
    }
  }

  void clear() {
    order.clear();
    arrivals.turnTo(NONE);
    survivors.turnTo(NONE);
    bytes = 0;
    count = 0;
  }

  private int append(Item shape, SegmentWriter writer) {
    if (!writer.accepts(shape)) {
      int closed = writer.segment();
      writer.turnTo(segments.create(id));
      order.addLast(writer.segment());
      if (closed != NONE) {
        regrade(closed);
      }
    }
    bytes += shape.totalBytes();
    count++;
    return writer.reserve(shape.recordBytes());
  }

  /** Files a segment for compaction, unless it is still being filled or is next to be evicted. */
  private void regrade(int segment) {
    if (segment != arrivals.segment()
        && segment != survivors.segment()
        && segment != oldestSegment()) {
      segments.regrade(segment);
    }
  }
}
