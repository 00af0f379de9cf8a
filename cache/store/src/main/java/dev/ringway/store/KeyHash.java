package dev.ringway.store;

/** Gives each use of a key's hash its own bits, so that the uses are independent. */
final class KeyHash {
  private static final int RANK_BITS = 31;
  static final long RANKS = 1L << RANK_BITS;

  private static final long SHARD_BITS = 511L << 24;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private KeyHash() {}

  /**
   * What a database XORs into the hashes of its keys: nothing for database 0. A key has the same
   * shard in all of them, so one lock covers a move between two.
   */
  static long salt(int database) {
    return database * GOLDEN_RATIO & ~SHARD_BITS;
  }

  /** The key's first bucket within its index page, from 0 to 255. */
  static int bucket(long hash) {
    return (int) hash & 0xff;
  }

  /** What marks the key's slot in a bucket, from 1 to 255. */
  static int tag(long hash) {
    return Math.max(1, (int) hash >>> 8 & 0xff);
  }

  /** What the key leaves behind when it is evicted, from 1 to 255. */
  static int ghost(long hash) {
    return Math.max(1, (int) hash >>> 16 & 0xff);
  }

  /** The key's shard among a power of two of them, at most 512. */
  static int shard(long hash, int shards) {
    return (int) (hash >>> 24) & (shards - 1);
  }

  /** The key's index page among any number of them. Keys keep their order at every table size. */
  static int page(long hash, int pages) {
    return (int) ((rank(hash) * pages) >>> RANK_BITS);
  }

  /** The key's place in that order, below {@link #RANKS}. */
  static long rank(long hash) {
    return hash >>> (Long.SIZE - RANK_BITS);
  }

  static long withRank(long rank) {
    return rank << (Long.SIZE - RANK_BITS);
  }

  /** The lowest rank in this index page. */
  static long firstRank(int page, int pages) {
    return (page * RANKS + pages - 1) / pages;
  }
}
