package dev.ringway.insight;

import dev.ringway.store.EvictionModel;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A kind of server, by what it spends of its memory limit. */
public enum Software {
  RINGWAY(EvictionModel.WORKING_BYTES),
  /** With its default slab classes. */
  MEMCACHED(0),
  /** Also Valkey. With jemalloc. */
  REDIS(1 << 20);

  /** The item's header and CAS token, and the ends of its key and value. */
  private static final int MEMCACHED_HEADER = 48 + 8 + 1 + 2;

  private static final int SLAB_PAGE = 1 << 20;

  /** Each is a quarter above the last, in steps of 8 bytes. */
  private static final int[] SLAB_CHUNKS =
      IntStream.iterate(96, size -> size <= SLAB_PAGE / 2, size -> (size * 5 / 4 + 7) & -8)
          .toArray();

  /** An entry of a hash table, and its share of the buckets. */
  private static final int REDIS_ENTRY = 24 + 12;

  private static final int REDIS_OBJECT = 16;

  private final int bytesWhenEmpty;

  Software(int bytesWhenEmpty) {
    this.bytesWhenEmpty = bytesWhenEmpty;
  }

  /** What each server needs for itself. */
  int bytesWhenEmpty() {
    return bytesWhenEmpty;
  }

  int bytesOf(int keyBytes, int valueBytes, boolean expires) {
    return switch (this) {
      case RINGWAY -> EvictionModel.bytesOf(keyBytes, valueBytes, expires);
      case MEMCACHED -> inSlab(MEMCACHED_HEADER + keyBytes + valueBytes);
      case REDIS ->
          REDIS_ENTRY * (expires ? 2 : 1)
              + REDIS_OBJECT
              + redisString(keyBytes)
              + redisString(valueBytes);
    };
  }

  /** A page holds whole chunks of one size. A larger item is a chain of chunks. */
  private static int inSlab(int bytes) {
    int found = Arrays.binarySearch(SLAB_CHUNKS, bytes);
    int fitting = found >= 0 ? found : -found - 1;
    return fitting == SLAB_CHUNKS.length ? bytes : SLAB_PAGE / (SLAB_PAGE / SLAB_CHUNKS[fitting]);
  }

  /** The allocator has four sizes between two powers of two. */
  private static int redisString(int length) {
    int bytes = length + (length < 32 ? 2 : length < 256 ? 4 : length < 1 << 16 ? 6 : 10);
    int step = Math.max(8, Integer.highestOneBit(bytes - 1) / 4);
    return (bytes + step - 1) & -step;
  }
}
