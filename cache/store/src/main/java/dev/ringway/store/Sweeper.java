package dev.ringway.store;

/** Removes expired items that nobody asks for, a segment at a time. */
final class Sweeper {
  /** Work is counted in records looked at; a removal also hashes a key and visits the index. */
  private static final int WORK_PER_REMOVAL = 8;

  private static final int WORK_PER_STEP = 64;
  private static final int WORK_PER_SLICE = 8 * 1024;

  /**
   * Where lifetimes are mixed, some item of nearly every segment is always due. Resting after a
   * round, for a time that grows with the live items it passed, keeps that to a few percent of a
   * core.
   */
  private static final int SURVIVORS_PER_MILLI_OF_REST = 2000;

  private final Items items;
  private final ExpirySchedule schedule;
  private final Batch batch;
  private final Item item;
  private int work;
  private long survivors;
  private volatile long restFrom;
  private volatile long restUntil;

  Sweeper(Items items) {
    this.items = items;
    schedule = items.schedule;
    batch = new Batch(items);
    item = items.newView();
  }

  /** Does a bounded slice of work, and says whether more is due now. */
  boolean sweepSlice(long now) {
    for (work = 0; work < WORK_PER_SLICE && isDue(now); ) {
      sweepNext(now);
    }
    return isDue(now);
  }

  /** Looks a little further, even during a rest, and says whether it found a segment to sweep. */
  boolean sweepNext(long now) {
    work += WORK_PER_STEP;
    int segment = schedule.takeDue(now);
    if (segment != Pages.NONE) {
      sweep(segment, now);
    } else if (schedule.isAtStart()) {
      restFrom = now;
      restUntil = now + survivors / SURVIVORS_PER_MILLI_OF_REST;
      survivors = 0;
    }
    return segment != Pages.NONE;
  }

  /** Needs no lock. */
  boolean isDue(long now) {
    return schedule.earliest() <= now && (now >= restUntil || now < restFrom);
  }

  private void sweep(int segment, long now) {
    int address = items.segments.front(segment);
    long earliest = Segments.NO_EXPIRY;
    for (int left = items.segments.span(segment); left > 0; work++) {
      item.load(address);
      left -= item.recordBytes();
      address = items.pages.advance(address, item.recordBytes());
      if (item.isDead()) {
        continue;
      }
      if (!item.isExpiredAt(now)) {
        survivors++;
        earliest =
            item.expiresAt() == Store.NEVER ? earliest : Math.min(earliest, item.expiresAt());
      } else if (batch.add(item) && !expireBatch()) {
        return;
      }
    }
    schedule.add(segment, earliest);
    expireBatch();
  }

  /** Returns false if that emptied the segment, whose pages are then no longer chained. */
  private boolean expireBatch() {
    int count = batch.prefetch();
    boolean remains = true;
    for (int i = 0; i < count; i++) {
      item.load(batch.address(i));
      work += WORK_PER_REMOVAL + item.bodyPages();
      remains = items.expire(item, batch.hash(i));
    }
    return remains;
  }
}
