package dev.ringway.router;

import dev.ringway.protocol.Reply;
import org.jspecify.annotations.Nullable;

/**
 * One thread's counters for the clients of one listener. Other threads read them without a lock,
 * and so may be a moment behind.
 */
@SuppressWarnings("EnumOrdinal")
final class Meter {
  enum Count {
    REQUESTS,
    KEYS,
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
  private final @Nullable Sampler sampler;

  /** The handover's has no sampler: its requests have been through a router already. */
  Meter(@Nullable Sampler sampler) {
    this.sampler = sampler;
  }

  @Nullable Sampler sampler() {
    return sampler;
  }

  /** Gives so many keys consecutive numbers, and returns the first. */
  long number(int keys) {
    add(Count.KEYS, keys);
    return get(Count.KEYS) - keys;
  }

  void add(Count count, int more) {
    counts[PADDING + count.ordinal()] += more;
  }

  long get(Count count) {
    return counts[PADDING + count.ordinal()];
  }

  void replied(Lookup lookup, int keys, @Nullable Sample samples, Reply reply) {
    if (reply.isError()) {
      add(Count.ERROR_REPLIES, 1);
    } else if (lookup != Lookup.NONE) {
      int hits = Math.min(keys, lookup.hitsIn(reply));
      add(Count.HITS, hits);
      add(Count.MISSES, keys - hits);
    }
    if (samples != null && sampler != null) {
      sampler.end(samples, lookup, keys, reply);
    }
  }

  void failed(Lookup lookup, int keys, @Nullable Sample samples) {
    add(Count.FORWARD_ERRORS, 1);
    add(Count.FAILED_READS, lookup == Lookup.NONE ? 0 : keys);
    if (samples != null && sampler != null) {
      sampler.end(samples, lookup, keys, null);
    }
  }
}
