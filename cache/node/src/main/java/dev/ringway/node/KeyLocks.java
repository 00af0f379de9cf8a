package dev.ringway.node;

import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import java.util.Arrays;

/**
 * Takes one thread's cursor through the keys of a batch: it hashes them, fetches their memory
 * ahead, and locks each in its turn.
 *
 * <p>A key stays locked until the next {@link #seek} or the end of the request, so a command on one
 * key is atomic. {@link #lockAllKeys} does the same for a command on several.
 */
final class KeyLocks {
  private static final int KEPT_HASHES = 4096;

  /** Keys fetched ahead at a time. More would push each other out of the processor's cache. */
  private static final int PREFETCH_KEYS = 256;

  private final Store store;
  private final Cursor cursor;
  private final Housekeeper housekeeper;
  private final DeadlineGuard guard = new DeadlineGuard();

  /** The hashes of all keys in the batch, in order. */
  private long[] hashes = new long[KEPT_HASHES];

  private int hashed;
  private int prefetched;
  private int firstHash;
  private int nextRequestsHash;
  private Request request = new RespRequest();
  private boolean keyLocked;
  private boolean allLocked;
  private boolean inTransaction;

  KeyLocks(Store store, Cursor cursor, Housekeeper housekeeper) {
    this.store = store;
    this.cursor = cursor;
    this.housekeeper = housekeeper;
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

  /** Locks the request's key with this index, and says whether it has an item. */
  boolean seek(int key) {
    unlockKey();
    int argument = request.keyArgument(key);
    if (inTransaction) {
      return seekArgument(argument);
    }
    if (firstHash + key >= prefetched) {
      prefetch();
    }
    return lock(
        request.bytes(),
        request.offset(argument),
        request.length(argument),
        hashes[firstHash + key]);
  }

  /** Like {@link #seek}, for a request's only key if the batch has not hashed it. */
  boolean seekUnhashed(byte[] bytes, int offset, int length) {
    return lock(bytes, offset, length, store.hash(bytes, offset, length));
  }

  boolean seekArgument(int argument) {
    return seekUnhashed(request.bytes(), request.offset(argument), request.length(argument));
  }

  boolean isServingResp() {
    return request instanceof RespRequest;
  }

  boolean isInTransaction() {
    return inTransaction;
  }

  DeadlineGuard guard() {
    return guard;
  }

  private long hashOf(Request owner, int argument) {
    return store.hash(owner.bytes(), owner.offset(argument), owner.length(argument));
  }

  private boolean lock(byte[] bytes, int offset, int length, long hash) {
    boolean exists = cursor.seek(bytes, offset, length, hash);
    keyLocked = true;
    guard.check();
    return exists;
  }

  private void unlockKey() {
    if (keyLocked) {
      keyLocked = false;
      cursor.release();
    }
  }
}
