package dev.ringway.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongSupplier;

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
  private final Shard[] shards;
  private final Item[] views;
  private final int maxValueBytes;
  private final Hints hints = new Hints();
  private final Prefetcher prefetcher;
  private final Key key = new Key();
  private final boolean[] held;
  private final Databases databases;
  private long salt;
  private boolean holding;
  private boolean holdingAll;
  private Shard shard;
  private Item item;
  private boolean onKey;
  private boolean found;

  Cursor(Shard[] shards, int maxValueBytes, LongSupplier clock) {
    this.shards = shards;
    this.maxValueBytes = maxValueBytes;
    prefetcher = new Prefetcher(shards, hints);
    databases = new Databases(shards, clock, () -> holdingAll);
    held = new boolean[shards.length];
    views = new Item[shards.length];
    for (int i = 0; i < shards.length; i++) {
      views[i] = shards[i].items.newView();
    }
    shard = shards[0];
    item = views[0];
  }

  /** Turns to the database of later seeks, which at first is 0. */
  public void select(int database) {
    if (database != key.database) {
      require(!onKey, "release the last key before turning to another database");
      key.database = Objects.checkIndex(database, Databases.COUNT);
      salt = KeyHash.salt(database);
    }
  }

  public int database() {
    return key.database;
  }

  /** Unlike the store's own, these also work after {@link #holdAll}. */
  public Databases databases() {
    return databases;
  }

  /** Warms the processor's caches for seeks of these hashes. Takes no lock and changes nothing. */
  public void prefetch(long[] hashes, int from, int to) {
    toggleSalt(hashes, from, to);
    prefetcher.prefetch(hashes, from, to);
    toggleSalt(hashes, from, to);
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
    require(!onKey, "release the last key before seeking another");
    shard = shards[target];
    item = views[target];
    if (holding) {
      require(held[target], "the key is not among those held");
    } else {
      shard.lock.lock();
    }
    onKey = true;
    key.set(bytes, offset, length, hash ^ salt);
    found = shard.find(key, hints.get(key.hash), item);
    return found;
  }

  /** Leaves the sought key, if there is one. */
  public void release() {
    if (onKey && !holding) {
      shard.lock.unlock();
    }
    onKey = false;
    found = false;
  }

  /**
   * Locks all these keys until {@link #releaseAll}, so that work on them is atomic as a whole. Only
   * they may be sought meanwhile.
   */
  public void hold(long[] hashes, int from, int to) {
    Objects.checkFromToIndex(from, to, hashes.length);
    require(!holding && !onKey, "release all keys before holding others");
    for (int i = from; i < to; i++) {
      held[KeyHash.shard(hashes[i], shards.length)] = true;
    }
    lockHeld();
  }

  /** Like {@link #hold}, for every key. All other threads wait meanwhile. */
  public void holdAll() {
    require(!holding && !onKey, "release all keys before holding others");
    Arrays.fill(held, true);
    lockHeld();
    holdingAll = true;
  }

  private void lockHeld() {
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
    holdingAll = false;
  }

  /** Begins to watch the sought key, whether it has an item or not. */
  public Watch watch() {
    require(onKey, "seek a key before watching it");
    return new Watch(shard.watches, key.hash);
  }

  public ValueType type() {
    return Kind.type(foundItem().kind());
  }

  public int valueLength() {
    return foundItem().valueLength();
  }

  /** What the item's key, value and header take. */
  public int itemBytes() {
    return foundItem().totalBytes();
  }

  public int flags() {
    return foundItem().flags();
  }

  /** In epoch milliseconds, or {@link Store#NEVER}. The item is gone from that moment on. */
  public long expiresAt() {
    return foundItem().expiresAt();
  }

  /** Each put of this key gives it a new, positive one. */
  public long version() {
    return foundItem().version();
  }

  /** Any 64 bits, until the next put. They may cost the item four bytes. */
  public void setVersion(long version) {
    shard.amend(key, foundItem(), expiresAt(), marks(), version);
  }

  public void copyValue(byte[] target, int offset) {
    foundItem().copyValue(target, offset);
  }

  /** Copies a slice of the value to the target's position, which moves past it. */
  public void copyValue(int from, int length, ByteBuffer target) {
    Objects.checkFromIndexSize(from, length, valueLength());
    Objects.checkFromIndexSize(target.position(), length, target.limit());
    item.copySlice(from, length, target);
  }

  /** Tells the eviction policy of a hit. */
  public void markUsed() {
    shard.markUsed(key, foundItem());
  }

  /** Whether the item has been {@linkplain #markUsed used} since it was put. */
  public boolean wasRead() {
    return foundItem().wasRead();
  }

  /** At least this long ago was the item last used or put. See {@link LastUses}. */
  public int idleSeconds() {
    require(found, "the cursor is not on an item");
    return shard.lastUses.secondsSince(key.hash);
  }

  /** Puts a string. */
  public void put(byte[] value, int offset, int length, int flags, long expiresAt) {
    put(ValueType.STRING, value, offset, length, flags, expiresAt);
  }

  /**
   * Inserts or replaces the sought key's item, and evicts others if it must.
   *
   * @throws IllegalArgumentException if the key or the value is too long; nothing is changed then
   * @throws PinnedShareFullException if the key is pinned and has no room; nor is anything then
   */
  public void put(ValueType type, byte[] value, int offset, int length, int flags, long expiresAt) {
    restore(type, value, offset, length, flags, expiresAt, Standing.NEW);
  }

  /** Like {@link #put}, but a new item gets the {@link StoredItem#standing} that it once had. */
  public void restore(
      ValueType type,
      byte[] value,
      int offset,
      int length,
      int flags,
      long expiresAt,
      int standing) {
    require(onKey, "seek a key before putting its value");
    Objects.checkFromIndexSize(offset, length, value.length);
    checkLength("key", key.length, Store.MAX_KEY_BYTES);
    checkLength("value", length, maxValueBytes);
    key.kind = Kind.of(key.database, type);
    shard.watches.written(key.hash);
    shard.lastUses.note(key.hash);
    if (found) {
      shard.replace(key, item, length, flags, expiresAt);
    } else {
      shard.insert(key, item, length, flags, expiresAt, standing);
    }
    item.writeValue(value, offset);
    shard.items.changes.changed(key);
    found = true;
  }

  /** Whether the store never evicts an item of this key. Takes no lock. */
  public boolean isPinned(byte[] bytes, int offset, int length) {
    return shard.pinned.covers(bytes, offset, length);
  }

  /**
   * Lets work that must not fail halfway be refused before it begins.
   *
   * @param bytes the length of the keys and values of all its items
   * @throws PinnedShareFullException if the sought key is pinned, and its shard lacks that room
   */
  public void requireRoom(int items, long bytes) {
    require(onKey, "seek a key before asking for room");
    if (isPinned(key.bytes, key.offset, key.length)) {
      shard.pinned.requireRoom(items, bytes);
    }
  }

  /** Changes the item's expiry, and keeps its version. */
  public void setExpiry(long expiresAt) {
    shard.amend(key, foundItem(), expiresAt, marks(), version());
    shard.watches.written(key.hash);
  }

  /** Two bits whose meaning is the caller's. A put clears them. */
  public int marks() {
    return foundItem().marks();
  }

  /** Keeps the item's version. Marks other than 0 may cost it four bytes. */
  public void setMarks(int marks) {
    require(marks >>> 2 == 0, "an item has two bits of marks");
    shard.amend(key, foundItem(), expiresAt(), marks, version());
  }

  public void remove() {
    shard.items.remove(foundItem(), key.hash);
    shard.items.changes.changed(key);
    found = false;
  }

  private void toggleSalt(long[] hashes, int from, int to) {
    for (int i = from; salt != 0 && i < to; i++) {
      hashes[i] ^= salt;
    }
  }

  private Item foundItem() {
    require(found, "the cursor is not on an item");
    return item;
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
