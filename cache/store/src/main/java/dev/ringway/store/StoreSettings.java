package dev.ringway.store;

/**
 * The limits of a store.
 *
 * @param memoryBytes all the off-heap memory that the store may take
 * @param maxValueBytes the length of the longest value
 * @param eviction which items go when the store is full
 * @param threads how many threads will be busy with it; this only sets the number of shards
 */
public record StoreSettings(long memoryBytes, int maxValueBytes, Eviction eviction, int threads) {
  private static final int MIB = 1 << 20;

  public static final int DEFAULT_MAX_VALUE_BYTES = MIB;

  private static final int LARGEST_VALUE_BYTES = 128 * MIB;
  private static final long LEAST_MEMORY_BYTES = 2 * MIB;
  private static final long MOST_MEMORY_BYTES = 1L << 40;
  private static final int LEAST_VALUES_IN_MEMORY = 4;

  private static final int SHARDS_PER_THREAD = 4;
  private static final int MOST_SHARDS_FOR_THREADS = 64;
  private static final long SMALL_SHARD_BYTES = 32 * MIB;
  private static final long VALUES_IN_SMALL_SHARD = 8;

  public StoreSettings {
    if (memoryBytes < LEAST_MEMORY_BYTES || memoryBytes > MOST_MEMORY_BYTES) {
      throw new IllegalArgumentException(
          "memory is %s; use 2 MiB to 1 TiB".formatted(describe(memoryBytes)));
    }
    if (maxValueBytes < 1 || maxValueBytes > LARGEST_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "the largest value is %s; use 1 byte to 128 MiB".formatted(describe(maxValueBytes)));
    }
    long needed = (long) LEAST_VALUES_IN_MEMORY * maxValueBytes;
    if (memoryBytes < needed) {
      throw new IllegalArgumentException(
          "memory of %s is too small for values of up to %s; raise it to %s, or lower the largest value"
              .formatted(describe(memoryBytes), describe(maxValueBytes), describe(needed)));
    }
    if (threads < 1) {
      throw new IllegalArgumentException("threads is " + threads + "; use 1 or more");
    }
  }

  /** A power of two: enough that threads seldom meet, but few enough that each shard is roomy. */
  int shards() {
    long wanted =
        threads == 1 ? 1 : Math.min((long) SHARDS_PER_THREAD * threads, MOST_SHARDS_FOR_THREADS);
    long smallest = Math.max(SMALL_SHARD_BYTES, VALUES_IN_SMALL_SHARD * maxValueBytes);
    int shards = 1;
    while ((shards < wanted && memoryBytes >= 2 * smallest * shards)
        || memoryBytes > Pages.MOST_BYTES * shards) {
      shards *= 2;
    }
    return shards;
  }

  private static String describe(long bytes) {
    return bytes > 0 && bytes % MIB == 0 ? bytes / MIB + " MiB" : bytes + " bytes";
  }
}
