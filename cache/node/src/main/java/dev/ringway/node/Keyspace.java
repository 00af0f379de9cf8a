package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.store.Cursor;
import dev.ringway.store.Databases;
import dev.ringway.store.Listing;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;

/**
 * One thread's operations on items, shared by both protocols.
 *
 * <p>A command calls {@link #find} for one of its request's keys and then acts on that key, which
 * {@link KeyLocks} keeps locked meanwhile.
 *
 * <p>A plain {@code find} sees only strings: an item of another type is a miss that can still be
 * replaced or removed.
 */
final class Keyspace {
  /** One reply may hold this much, which must be above the largest value. */
  static final int MAX_REPLY_BYTES = 256 << 20;

  private final Cursor cursor;
  private final CachedClock clock;
  private final Housekeeper housekeeper;
  private final Run run;
  private final int maxValueBytes;
  private final KeyLocks locks;
  private final Counts counts = new Counts();
  private final Output draft = new Output();
  private boolean found;
  private boolean foundOtherType;

  Keyspace(Store store, CachedClock clock, Housekeeper housekeeper, Run run) {
    cursor = store.cursor();
    locks = new KeyLocks(store, cursor, housekeeper);
    this.clock = clock;
    this.housekeeper = housekeeper;
    this.run = run;
    maxValueBytes = store.settings().maxValueBytes();
  }

  KeyLocks locks() {
    return locks;
  }

  int database() {
    return cursor.database();
  }

  /** Turns to the request's key with this index, and says whether it has an item. */
  boolean find(int key) {
    return accept(locks.seek(key));
  }

  /** Like {@link #find}, for an item of any type. */
  boolean findAny(int key) {
    find(key);
    return acceptAnyType();
  }

  /** Like {@link #find}, for a RESP command that refuses an item of another type. */
  boolean find(int key, ValueType type) {
    if (findAny(key) && cursor.type() != type) {
      throw RespError.wrongType();
    }
    return found;
  }

  /** Lets the last search find an item of any type, and says whether it did. */
  boolean acceptAnyType() {
    found |= foundOtherType;
    foundOtherType = false;
    return found;
  }

  /** Like {@link #find}, for a request's only key if the batch has not hashed it. */
  boolean findUnhashed(byte[] bytes, int offset, int length) {
    return accept(locks.seekUnhashed(bytes, offset, length));
  }

  boolean findArgument(int argument) {
    return accept(locks.seekArgument(argument));
  }

  /** Like {@link #find}, and counts a hit or a miss. */
  boolean read(int key) {
    find(key);
    return countRead();
  }

  boolean read(int key, ValueType type) {
    find(key, type);
    return countRead();
  }

  /** Counts the last search as a hit or a miss, and says which. */
  boolean countRead() {
    return counts.add(found, Count.GET_HITS, Count.GET_MISSES);
  }

  boolean isFound() {
    return found;
  }

  /** The found item, to read from. */
  Cursor item() {
    return cursor;
  }

  /** The found item's CAS token. Without an item, one that none will ever have. */
  long token() {
    return tokenOf(found ? cursor.version() : 0);
  }

  long tokenOf(long version) {
    return run.token(version);
  }

  /** Whether this is the token of an earlier version than the found item's. */
  boolean isOlder(long token) {
    return token != 0 && Long.compareUnsigned(run.version(token), cursor.version()) < 0;
  }

  /** Gives the found item a token that a client has chosen. */
  void setToken(long token) {
    cursor.setVersion(run.version(token));
  }

  /** Tells the eviction policy that the found item was wanted. Call it last for a key. */
  void markUsed() {
    if (found) {
      cursor.markUsed();
    }
  }

  /** The length of the found value, or 0 if there is none. */
  int valueLength() {
    return found ? cursor.valueLength() : 0;
  }

  /** A copy of the found value, or nothing, for a command to read or change. */
  Output draft() {
    draft.clear();
    if (found) {
      int at = draft.reserve(cursor.valueLength());
      cursor.copyValue(draft.bytes(), at);
    }
    return draft;
  }

  /** Replaces the item. An expiry that has passed removes it. */
  void put(byte[] value, int offset, int length, int flags, long expiresAt) {
    put(ValueType.STRING, value, offset, length, flags, expiresAt);
  }

  void put(ValueType type, byte[] value, int offset, int length, int flags, long expiresAt) {
    counts.add(Count.TOTAL_ITEMS);
    if (hasPassed(expiresAt)) {
      remove();
    } else {
      cursor.put(type, value, offset, length, flags, expiresAt);
      foundOtherType = false;
      found = true;
    }
  }

  /** Replaces the value alone, keeping the flags and expiry of an item that is there. */
  void putValue(Output value) {
    put(value.bytes(), 0, value.size(), found ? cursor.flags() : 0, expiresAt());
    draft.clear();
  }

  /** Adds bytes before or after the value; false if it would grow past the limit. */
  boolean extend(byte[] bytes, int offset, int length, boolean atEnd) {
    int held = valueLength();
    if ((long) held + length > maxValueBytes) {
      return false;
    }
    draft.clear();
    draft.reserve(held + length);
    if (found) {
      cursor.copyValue(draft.bytes(), atEnd ? 0 : length);
    }
    System.arraycopy(bytes, offset, draft.bytes(), atEnd ? held : 0, length);
    putValue(draft);
    return true;
  }

  long expiresAt() {
    return found ? cursor.expiresAt() : Store.NEVER;
  }

  /** Changes the found item's expiry. One that has passed removes it. */
  void expire(long expiresAt) {
    if (hasPassed(expiresAt)) {
      remove();
    } else {
      cursor.setExpiry(expiresAt);
    }
  }

  void remove() {
    if (acceptAnyType()) {
      cursor.remove();
      found = false;
    }
  }

  void flushAt(long millis) {
    locks.guard().check();
    housekeeper.flushAt(millis);
  }

  void cancelDelayedFlush() {
    housekeeper.cancelDelayedFlush();
  }

  /** For a request that has no key locked. */
  Databases databases() {
    locks.guard().check();
    return cursor.databases();
  }

  /** See {@link Databases#scan}. It may be called between requests too. */
  Listing scan(int database, long position, int wanted) {
    if (!locks.isInTransaction()) {
      housekeeper.catchUp();
    }
    return cursor.databases().scan(database, position, wanted);
  }

  long now() {
    return clock.getAsLong();
  }

  int maxValueBytes() {
    return maxValueBytes;
  }

  Counts counts() {
    return counts;
  }

  private boolean accept(boolean exists) {
    found = exists && cursor.type() == ValueType.STRING;
    foundOtherType = exists && !found;
    if (found && cursor.marks() != 0 && locks.isServingResp()) {
      removeIfAwaitingAValue();
    }
    return found;
  }

  /** To RESP, and so to a node that it moves to, such an item would pass for a fresh value. */
  private void removeIfAwaitingAValue() {
    if ((cursor.marks() & MetaMarks.STALE) != 0 || cursor.valueLength() == 0) {
      remove();
    }
  }

  private boolean hasPassed(long expiresAt) {
    return expiresAt != Store.NEVER && expiresAt <= now();
  }
}
