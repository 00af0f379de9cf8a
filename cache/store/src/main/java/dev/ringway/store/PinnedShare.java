package dev.ringway.store;

import java.util.Arrays;

/**
 * Which of a shard's items are never evicted, and how much of it they may take: half of what is
 * left beside the largest value and some room to work in. The other half covers their dead space
 * and the index, so any write still finds room by evicting other items. What pinned items do not
 * take is the others' to use.
 */
final class PinnedShare {
  private static final int WORKING_BYTES = 1 << 20;

  /** Counted for each item's place in the index, and for a header that grows. */
  private static final int OVERHEAD_BYTES = 32;

  private final Log log;
  private final byte[] prefix;
  private final long limitBytes;

  /** An empty prefix pins nothing. */
  PinnedShare(Log log, byte[] prefix, long shardBytes, int maxValueBytes) {
    this.log = log;
    this.prefix = prefix.clone();
    limitBytes =
        prefix.length == 0 ? 0 : Math.max(0, shardBytes - maxValueBytes - WORKING_BYTES) / 2;
  }

  boolean covers(byte[] key, int offset, int length) {
    return prefix.length > 0
        && length >= prefix.length
        && key[offset] == prefix[0]
        && Arrays.equals(key, offset, offset + prefix.length, prefix, 0, prefix.length);
  }

  long usedBytes() {
    return log.bytes() + (long) log.count() * OVERHEAD_BYTES;
  }

  long limitBytes() {
    return limitBytes;
  }

  /** New items stop a sixteenth short of the limit, so that those already there can still grow. */
  void requireRoom(int items, long bytes) {
    long wanted = bytes + 2L * OVERHEAD_BYTES * items;
    if (usedBytes() + wanted > limitBytes - limitBytes / 16) {
      throw new PinnedShareFullException();
    }
  }

  void requireRoomToGrow(int bytes) {
    if (bytes > 0 && usedBytes() + bytes > limitBytes) {
      throw new PinnedShareFullException();
    }
  }
}
