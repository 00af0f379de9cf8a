package dev.ringway.store;

import java.util.Objects;

/**
 * One thread's way into a {@link Store}. It allocates nothing.
 *
 * <pre>{@code
 * boolean found = cursor.seek(key, 0, key.length, store.hash(key, 0, key.length));
 * try {
 *   if (found) {
 *     cursor.copyValue(reply, 0);
 *     cursor.markUsed();
 *   }
 * } finally {
 *   cursor.release();
 * }
 * }</pre>
 *
 * <p>All that happens between {@link #seek} and {@link #release} is atomic. After {@link #put} the
 * cursor is on the new item. Locks are not reentrant: while it has one, a thread must not use
 * another cursor, nor clear, sweep or count the store.
 */
public final class Cursor {
  private static final int NOWHERE = -1;

  private final Shard[] shards;
  private final Item[] views;
  private final int maxValueBytes;
  private final Prefetcher prefetcher;
  private final Key key = new Key();
  private final boolean[] held;
  private boolean holding;
  private int shard = NOWHERE;
  private boolean found;

  Cursor(Shard[] shards, int maxValueBytes) {
    this.shards = shards;
    this.maxValueBytes = maxValueBytes;
    prefetcher = new Prefetcher(shards);
    held = new boolean[shards.length];
    views = new Item[shards.length];
    for (int i = 0; i < shards.length; i++) {
      views[i] = shards[i].items.newView();
    }
  }

  /** Warms the processor's caches for seeks of these hashes. Takes no lock and changes nothing. */
  public void prefetch(long[] hashes, int from, int to) {
    prefetcher.prefetch(hashes, from, to);
  }

  /**
   * Locks the key until {@link #release}, and says whether it has a live item.
   *
   * @param bytes holds the key, which must stay as it is until the release
   * @param hash the key's {@link Store#hash}
   */
  public boolean seek(byte[] bytes, int offset, int length, long hash) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    int target = KeyHash.shard(hash, shards.length);
    require(shard == NOWHERE, "release the last key before seeking another");
    if (holding) {
      require(held[target], "the key is not among those held");
    } else {
      shards[target].lock.lock();
    }
    shard = target;
    key.set(bytes, offset, length, hash);
    found = shards[target].find(key, views[target]);
    return found;
  }

  /** Leaves the sought key, if there is one. */
  public void release() {
    if (shard != NOWHERE && !holding) {
      shards[shard].lock.unlock();
    }
    shard = NOWHERE;
    found = false;
  }

  /**
   * Locks all these keys until {@link #releaseAll}, so that work on them is atomic as a whole. Only
   * they may be sought meanwhile.
   */
  public void hold(long[] hashes, int from, int to) {
    Objects.checkFromToIndex(from, to, hashes.length);
    require(!holding && shard == NOWHERE, "release all keys before holding others");
    for (int i = from; i < to; i++) {
      held[KeyHash.shard(hashes[i], shards.length)] = true;
    }
    for (int i = 0; i < shards.length; i++) {
      if (held[i]) {
        shards[i].lock.lock();
      }
    }
    holding = true;
  }

  /** Gives up every lock that the cursor has. */
  public void releaseAll() {
    release();
    for (int i = 0; i < shards.length; i++) {
      if (held[i]) {
        held[i] = false;
        shards[i].lock.unlock();
      }
    }
    holding = false;
  }

  public int valueLength() {
    return item().valueLength();
  }

  public int flags() {
    return item().flags();
  }

  /** In epoch milliseconds, or {@link Store#NEVER}. The item is gone from that moment on. */
  public long expiresAt() {
    return item().expiresAt();
  }

  /** A positive number that changes with each put of this key, and with nothing else. */
  public long version() {
    return item().version();
  }

  public void copyValue(byte[] target, int offset) {
    item().copyValue(target, offset);
  }

  /** Tells the eviction policy of a hit. */
  public void markUsed() {
    Item item = item();
    shards[shard].markUsed(item);
  }

  /**
   * Inserts or replaces the sought key's item, and evicts others if it must.
   *
   * @throws IllegalArgumentException if the key or the value is too long; nothing is changed then
   */
  public void put(byte[] value, int offset, int length, int flags, long expiresAt) {
    require(shard != NOWHERE, "seek a key before putting its value");
    Objects.checkFromIndexSize(offset, length, value.length);
    checkLength("key", key.length, Store.MAX_KEY_BYTES);
    checkLength("value", length, maxValueBytes);
    Item item = views[shard];
    if (found) {
      shards[shard].replace(key, item, length, flags, expiresAt);
    } else {
      shards[shard].insert(key, item, length, flags, expiresAt);
    }
    item.writeValue(value, offset);
    found = true;
  }

  /** Changes the item's expiry, and keeps its version. */
  public void setExpiry(long expiresAt) {
    Item item = item();
    shards[shard].setExpiry(key, item, expiresAt);
  }

  public void remove() {
    Item item = item();
    shards[shard].items.remove(item, key.hash);
    found = false;
  }

  private Item item() {
    require(found, "the cursor is not on an item");
    return views[shard];
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalStateException(rule);
    }
  }

  private static void checkLength(String what, int length, int limit) {
    if (length > limit) {
      throw new IllegalArgumentException(
          "the %s has %d bytes; use at most %d".formatted(what, length, limit));
    }
  }
}
