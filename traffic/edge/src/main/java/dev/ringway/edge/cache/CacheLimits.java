package dev.ringway.edge.cache;

/**
 * The sizes of an edge's cache.
 *
 * @param memoryBytes the off-heap memory for all that is stored
 * @param maxObjectBytes the longest body that is stored
 */
public record CacheLimits(long memoryBytes, long maxObjectBytes) {
  private static final long MIB = 1 << 20;
  private static final long LEAST_MEMORY_BYTES = 4 * MIB;

  public static final CacheLimits DEFAULTS = of(256 * MIB);

  public CacheLimits {
    if (memoryBytes < LEAST_MEMORY_BYTES) {
      throw new IllegalArgumentException(
          "the cache's memory is %d bytes; use 4 MiB or more".formatted(memoryBytes));
    }
    if (maxObjectBytes < 1 || maxObjectBytes > memoryBytes / 4) {
      throw new IllegalArgumentException(
          "the largest cached object is %d bytes; use 1 to %d, a quarter of the cache's memory"
              .formatted(maxObjectBytes, memoryBytes / 4));
    }
  }

  /** With objects of up to an eighth of the memory. */
  public static CacheLimits of(long memoryBytes) {
    return new CacheLimits(memoryBytes, memoryBytes / 8);
  }
}
