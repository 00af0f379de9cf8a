package dev.ringway.edge.cache;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The URLs whose last response could answer no second request. Their requests do not wait for each
 * other. A fixed table, so that such URLs push nothing out of the store; one that loses its place
 * costs one more round of waiting.
 */
final class Unshared {
  private static final int SLOTS = 1 << 16;
  private static final int REMEMBERED_SECONDS = 120;

  /** The upper half of the URL's hash, and the second in which it was marked. */
  private final AtomicLongArray marks = new AtomicLongArray(SLOTS);

  void add(Key url, long now) {
    marks.setRelease(url.slot(SLOTS), (url.hash & -1L << 32) | (now / 1000 & 0xffffffffL));
  }

  void remove(Key url) {
    long mark = marks.get(url.slot(SLOTS));
    if (isOf(url, mark)) {
      marks.compareAndSet(url.slot(SLOTS), mark, 0);
    }
  }

  boolean contains(Key url, long now) {
    long mark = marks.get(url.slot(SLOTS));
    return isOf(url, mark) && (int) (now / 1000) - (int) mark < REMEMBERED_SECONDS;
  }

  private static boolean isOf(Key url, long mark) {
    return (mark ^ url.hash) >>> 32 == 0;
  }
}
