package dev.ringway.router;

import dev.ringway.protocol.Reply;

/**
 * One thread's counters for the clients of one listener. Other threads read them without a lock,
 * and so may be a moment behind.
 */
@SuppressWarnings("EnumOrdinal")
final class Meter {
  enum Count {
    REQUESTS,
    HITS,
    MISSES,
    /** Keys of a {@link Lookup} that no server answered. */
    FAILED_READS,
    ERROR_REPLIES,
    FORWARD_ERRORS,
    FRAGMENTS,
    CLIENTS,
    CLIENT_EOFS,
    CLIENT_ERRORS
  }

  /** A cache line on each side keeps other threads' meters away. */
  private static final int PADDING = 8;

  private final long[] counts = new long[PADDING + Count.values().length + PADDING];

  void add(Count count, int more) {
    counts[PADDING + count.ordinal()] += more;
  }

  long get(Count count) {
    return counts[PADDING + count.ordinal()];
  }

  void replied(Lookup lookup, int keys, Reply reply) {
    if (reply.isError()) {
      add(Count.ERROR_REPLIES, 1);
    } else if (lookup != Lookup.NONE) {
      int hits = Math.min(keys, lookup.hitsIn(reply));
      add(Count.HITS, hits);
      add(Count.MISSES, keys - hits);
    }
  }

  void failed(Lookup lookup, int keys) {
    add(Count.FORWARD_ERRORS, 1);
    add(Count.FAILED_READS, lookup == Lookup.NONE ? 0 : keys);
  }
}
