package dev.ringway.handover.survey;

import java.util.BitSet;

/** The keys that would go from one server to another. */
final class Tally {
  private static final long HUGE_BYTES = 256 * 1024;

  /** Fewer huge keys than this in a sample are accidents, and stand only for themselves. */
  private static final int COMMON = 8;

  /** What a node counts for each pinned item, beside its size. */
  private static final int PINNED_OVERHEAD_BYTES = 32;

  private final Profile from;
  private final Profile to;
  private final BitSet databases = new BitSet();
  private long keys;
  private long largest;
  private long bytesSeen;
  private long ordinaryBytesInferred;
  private long hugeBytesInferred;
  private long hugeSamples;
  private long pinnedBytes;

  Tally(Profile from, Profile to) {
    this.from = from;
    this.to = to;
  }

  void count() {
    keys++;
  }

  /** Takes the size of a key that stands for this many, itself included. */
  void measured(long size, long standsFor) {
    largest = Math.max(largest, size);
    bytesSeen += size;
    if (size < HUGE_BYTES) {
      ordinaryBytesInferred += size * (standsFor - 1);
    } else if (standsFor > 1) {
      hugeBytesInferred += size * (standsFor - 1);
      hugeSamples++;
    }
  }

  /** Comes on top of {@link #measured}, for a key that a node never evicts. */
  void measuredPinned(long size, long standsFor) {
    pinnedBytes += (size + PINNED_OVERHEAD_BYTES) * standsFor;
  }

  long pinnedBytes() {
    return pinnedBytes;
  }

  /** Whether the source can hold an item that the destination cannot. */
  boolean needsEverySize() {
    return to.largestItem() < from.largestItem();
  }

  Profile from() {
    return from;
  }

  Profile to() {
    return to;
  }

  BitSet databases() {
    return databases;
  }

  long keys() {
    return keys;
  }

  long largest() {
    return largest;
  }

  long bytes() {
    return bytesSeen + ordinaryBytesInferred + (hugeSamples < COMMON ? 0 : hugeBytesInferred);
  }
}
