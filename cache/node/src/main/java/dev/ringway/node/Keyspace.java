package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Cursor;
import dev.ringway.store.Databases;
import dev.ringway.store.Listing;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;
import java.util.Arrays;

/**
 * One thread's operations on items, shared by both protocols.
 *
 * <p>A command calls {@link #find} for one of its request's keys and then acts on that key. The key
 * stays locked until the next {@code find} or the end of the request, so a command on one key is
 * atomic. {@link #lockAllKeys} does the same for a command on several.
 *
 * <p>A plain {@code find} sees only strings: an item of another type is a miss that can still be
 * replaced or removed.
 */
final class Keyspace {
  /** One reply may hold this much, which must be above the largest value. */
  static final int MAX_REPLY_BYTES = 256 << 20;

  private static final int KEPT_HASHES = 4096;

  /** Keys fetched ahead at a time. More would push each other out of the processor's cache. */
  private static final int PREFETCH_KEYS = 256;

  /** Written by one thread without locks. A reader may see them a moment late. */
  static final class Counts {
    long hits;
    long misses;
    long writes;
  }

  private final Store store;
  private final Cursor cursor;
  private final CachedClock clock;
  private final Housekeeper housekeeper;
  private final Run run;
  private final int maxValueBytes;
  private final DeadlineGuard guard = new DeadlineGuard();
  private final Counts counts = new Counts();
  private final Output draft = new Output();

  /** The hashes of all keys in the batch, in order. */
  private long[] hashes = new long[KEPT_HASHES];

  private int hashed;
  private int prefetched;
  private int firstHash;
  private int nextRequestsHash;
  private Request request = new RespRequest();
  private boolean found;
  private boolean foundOtherType;
  private boolean keyLocked;
  private boolean allLocked;
  private boolean inTransaction;

  Keyspace(Store store, CachedClock clock, Housekeeper housekeeper, Run run) {
    this.store = store;
    cursor = store.cursor();
    this.clock = clock;
    this.housekeeper = housekeeper;
    this.run = run;
    maxValueBytes = store.settings().maxValueBytes();
  }

  void beginBatch() {
    housekeeper.catchUp();
    hashed = 0;
    prefetched = 0;
    nextRequestsHash = 0;
    if (hashes.length > KEPT_HASHES) {
      hashes = new long[KEPT_HASHES];
    }
  }

  /** Adds a request to the batch. Each must later be begun, in the same order. */
  void expect(Request coming) {
    int keys = coming.keys();
    if (hashed + keys > hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * (hashed + keys));
    }
    for (int key = 0; key < keys; key++) {
      hashes[hashed++] = hashOf(coming, coming.keyArgument(key));
    }
  }

  void prefetch() {
    int end = Math.min(hashed, prefetched + PREFETCH_KEYS);
    if (end - prefetched > 1) {
      cursor.prefetch(hashes, prefetched, end);
    }
    prefetched = end;
  }

  void beginRequest(Request next) {
    request = next;
    firstHash = nextRequestsHash;
    nextRequestsHash += next.keys();
  }

  void endRequest() {
    unlockKey();
    if (allLocked) {
      allLocked = false;
      inTransaction = false;
      cursor.releaseAll();
    }
  }

  void lockAllKeys() {
    if (!inTransaction) {
      cursor.hold(hashes, firstHash, nextRequestsHash);
      allLocked = true;
    }
  }

  /** Begins a transaction, which lasts until the end of the request. */
  void lockEverything() {
    cursor.holdAll();
    allLocked = true;
    inTransaction = true;
    guard.check();
  }

  /** Turns to a request of the transaction, which is no part of the batch. */
  void beginQueued(Request queued) {
    request = queued;
  }

  /** Leaves the found key, and turns to this database. */
  void select(int database) {
    unlockKey();
    cursor.select(database);
  }

  int database() {
    return cursor.database();
  }

  /** Turns to the request's key with this index, and says whether it has an item. */
  boolean find(int key) {
    unlockKey();
    if (inTransaction) {
      return findArgument(request.keyArgument(key));
    }
    if (firstHash + key >= prefetched) {
      prefetch();
    }
    int argument = request.keyArgument(key);
    return seek(
        request.bytes(),
        request.offset(argument),
        request.length(argument),
        hashes[firstHash + key]);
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
    return seek(bytes, offset, length, store.hash(bytes, offset, length));
  }

  boolean findArgument(int argument) {
    return findUnhashed(request.bytes(), request.offset(argument), request.length(argument));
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
    if (found) {
      counts.hits++;
    } else {
      counts.misses++;
    }
    return found;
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
    return Long.compareUnsigned(run.version(token), cursor.version()) < 0;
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
    counts.writes++;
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
    guard.check();
    housekeeper.flushAt(millis);
  }

  void cancelDelayedFlush() {
    housekeeper.cancelDelayedFlush();
  }

  /** For a request that has no key locked. */
  Databases databases() {
    guard.check();
    return cursor.databases();
  }

  /** See {@link Databases#scan}. It may be called between requests too. */
  Listing scan(int database, long position, int wanted) {
    if (!inTransaction) {
      housekeeper.catchUp();
    }
    return cursor.databases().scan(database, position, wanted);
  }

  DeadlineGuard guard() {
    return guard;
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

  private long hashOf(Request owner, int argument) {
    return store.hash(owner.bytes(), owner.offset(argument), owner.length(argument));
  }

  private boolean seek(byte[] bytes, int offset, int length, long hash) {
    boolean exists = cursor.seek(bytes, offset, length, hash);
    found = exists && cursor.type() == ValueType.STRING;
    foundOtherType = exists && !found;
    keyLocked = true;
    guard.check();
    if (found && cursor.marks() != 0 && request instanceof RespRequest) {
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

  private void unlockKey() {
    if (keyLocked) {
      keyLocked = false;
      cursor.release();
    }
  }

  private boolean hasPassed(long expiresAt) {
    return expiresAt != Store.NEVER && expiresAt <= now();
  }
}
