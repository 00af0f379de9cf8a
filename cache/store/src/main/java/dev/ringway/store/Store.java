package dev.ringway.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An off-heap cache of byte strings that threads share, within one memory limit.
 *
 * <p><b>Concurrency.</b> A key's hash picks a shard. Each shard has a lock and a fixed share of the
 * memory, and shares nothing with the others. No other thread touches the items: each put does a
 * bounded piece of upkeep, and the owner calls {@link #removeExpired} from a timer.
 *
 * <p><b>Memory.</b> A shard has one pool of 16 KiB pages for its items and its index, so memory
 * goes wherever the mix of sizes needs it. Items are packed end to end in logs, with no size
 * classes and no pointers. An overwrite of the same size goes in place; any other leaves dead
 * space, which is compacted before a live item is evicted.
 *
 * <p><b>Lookup.</b> A hit reads a bucket of one cache line, then the item. It moves nothing, and
 * writes only until the item's count of uses is at its maximum.
 *
 * <p><b>Eviction.</b> The logs are also the eviction queues. The oldest item is evicted or, if it
 * was used, copied to the young end. The default policy builds on S3-FIFO, and keeps its memory of
 * evicted keys in the buckets that a put reads anyway.
 *
 * <p><b>Pinning.</b> Items under one prefix have a log of their own, which is compacted and swept
 * but never evicted from. It is bounded, and a write past the bound is refused.
 *
 * <p><b>Expiry.</b> No seek finds an expired item. Each segment of a log knows its earliest expiry,
 * so a sweep visits only those with something to free.
 */
public final class Store {
  public static final int MAX_KEY_BYTES = 4096;

  /** The expiry of an item that has none. */
  public static final long NEVER = 0;

  private static final byte[] NO_PREFIX = {};

  private final StoreSettings settings;
  private final LongSupplier clock;
  private final Hasher64 hasher;
  private final Shard[] shards;
  private final Databases databases;

  /** Where the next sweep starts. A race between callers only changes whose turn it is. */
  private int nextToSweep;

  /**
   * Makes an empty store, which takes memory only as it fills.
   *
   * @param clockMillis gives epoch milliseconds; it is called often, from every thread
   */
  public Store(StoreSettings settings, LongSupplier clockMillis) {
    this(settings, clockMillis, NO_PREFIX);
  }

  /** Makes a store that never evicts an item whose key begins with these bytes. */
  public Store(StoreSettings settings, LongSupplier clockMillis, byte[] pinnedPrefix) {
    this(settings, clockMillis, new SecureRandom().nextLong(), Long.MAX_VALUE, pinnedPrefix);
  }

  /**
   * Makes a store for repeatable experiments.
   *
   * @param seed seeds the hash; whoever knows it can choose keys that evict each other
   * @param maxItems a second limit, which like the memory is split evenly between the shards
   */
  public Store(StoreSettings settings, LongSupplier clockMillis, long seed, long maxItems) {
    this(settings, clockMillis, seed, maxItems, NO_PREFIX);
  }

  Store(
      StoreSettings settings,
      LongSupplier clockMillis,
      long seed,
      long maxItems,
      byte[] pinnedPrefix) {
    int count = settings.shards();
    if (maxItems < count) {
      throw new IllegalArgumentException(
          "the limit is %d items; use %d or more".formatted(maxItems, count));
    }
    this.settings = settings;
    clock = clockMillis;
    hasher = Hashing.komihash5_0(seed);
    shards = new Shard[count];
    for (int i = 0; i < count; i++) {
      shards[i] = new Shard(settings, maxItems / count, pinnedPrefix, hasher, clock);
    }
    databases = new Databases(shards, clock, () -> false);
  }

  public StoreSettings settings() {
    return settings;
  }

  /** The hash by which this store knows the key, in whichever database. */
  public long hash(byte[] key, int offset, int length) {
    return hasher.hashBytesToLong(key, offset, length);
  }

  public int shardCount() {
    return shards.length;
  }

  /**
   * Keys of one shard share a lock, so work on many of them is fastest if it is grouped by this.
   */
  public int shardOf(long hash) {
    return KeyHash.shard(hash, shards.length);
  }

  /** Makes a cursor, for one thread to keep. */
  public Cursor cursor() {
    return new Cursor(shards, settings.maxValueBytes(), clock);
  }

  /** For any thread that has no key locked. */
  public Databases databases() {
    return databases;
  }

  /** Replaces the listener; null for none. It takes no lock. */
  public void listen(@Nullable ChangeListener listener) {
    for (Shard shard : shards) {
      shard.items.changes.listen(listener);
    }
  }

  /** Frees a bounded slice of the expired items, and says whether to call again at once. */
  public boolean removeExpired() {
    long now = clock.getAsLong();
    boolean swept = false;
    int first = nextToSweep;
    for (int i = 0; i < shards.length; i++) {
      int turn = (first + i) % shards.length;
      Shard shard = shards[turn];
      if (!shard.sweeper.isDue(now)) {
        continue;
      }
      if (swept) {
        return true;
      }
      swept = true;
      nextToSweep = turn + 1;
      shard.lock.lock();
      try {
        if (shard.sweeper.sweepSlice(now)) {
          return true;
        }
      } finally {
        shard.lock.unlock();
      }
    }
    return false;
  }

  /**
   * Visits every live item, within each eviction queue oldest first. A shard is locked for as long
   * as all its items take, so this is for a store that serves nobody.
   */
  public void forEach(Consumer<StoredItem> visitor) {
    for (Shard shard : shards) {
      shard.lock.lock();
      try {
        new StoredItem(shard.items).visitAll(clock.getAsLong(), visitor);
      } finally {
        shard.lock.unlock();
      }
    }
  }

  /** Prepares for so many items, which take so many bytes in all, so that they enter faster. */
  public void reserve(long items, long bytes) {
    for (Shard shard : shards) {
      shard.lock.lock();
      try {
        shard.reserve(
            items / shards.length, Math.max(Header.BYTES, (double) bytes / Math.max(1, items)));
      } finally {
        shard.lock.unlock();
      }
    }
  }

  /** Adds up the shards' counters, one shard at a time. */
  public StoreStats stats() {
    long items = 0;
    long expiring = 0;
    long usedBytes = 0;
    long evictions = 0;
    long expirations = 0;
    long pinnedBytes = 0;
    for (Shard shard : shards) {
      shard.lock.lock();
      items += shard.items.count();
      expiring += shard.items.expiring();
      usedBytes += shard.usedBytes();
      evictions += shard.items.evictions();
      expirations += shard.items.expirations();
      pinnedBytes += shard.pinned.usedBytes();
      shard.lock.unlock();
    }
    return new StoreStats(
        items,
        expiring,
        usedBytes,
        settings.memoryBytes(),
        evictions,
        expirations,
        pinnedBytes,
        shards[0].pinned.limitBytes() * shards.length);
  }

  /** For tests, which look inside. */
  List<Shard> shards() {
    return List.of(shards);
  }
}
