package dev.ringway.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** One thread's handle on a store with a clock that the test moves. Keys are numbers. */
final class TestStore {
  static final int KIB = 1 << 10;
  static final int MIB = 1 << 20;
  static final long HOUR = 3_600_000;
  static final int KEY_BYTES = 20;

  final AtomicLong clock;
  final Store store;
  final Cursor cursor;

  private final byte[] key = "key:0000000000000000".getBytes(US_ASCII);
  private final byte[] value;
  private final byte[] expected;

  TestStore(long memoryBytes) {
    this(memoryBytes, Eviction.SCAN_RESISTANT, 1);
  }

  TestStore(long memoryBytes, Eviction eviction, int threads) {
    this(
        new StoreSettings(memoryBytes, MIB, eviction, threads), new AtomicLong(1_800_000_000_000L));
  }

  TestStore(StoreSettings settings, AtomicLong clock) {
    this(new Store(settings, clock::get, 42, Long.MAX_VALUE), clock);
  }

  TestStore(Store store, AtomicLong clock) {
    this.store = store;
    this.clock = clock;
    cursor = store.cursor();
    value = new byte[store.settings().maxValueBytes()];
    expected = new byte[value.length];
  }

  TestStore forAnotherThread() {
    return new TestStore(store, clock);
  }

  long hash(long id) {
    for (int i = 0; i < 16; i++) {
      key[KEY_BYTES - 1 - i] = (byte) ('a' + (id >>> (4 * i) & 15));
    }
    return store.hash(key, 0, KEY_BYTES);
  }

  static long idOf(byte[] key) {
    long id = 0;
    for (int at = KEY_BYTES - 16; at < KEY_BYTES; at++) {
      id = id << 4 | (key[at] - 'a');
    }
    return id;
  }

  boolean seek(long id) {
    return cursor.seek(key, 0, KEY_BYTES, hash(id));
  }

  void put(long id, int length) {
    put(id, length, Store.NEVER);
  }

  /** Puts a value that follows from the key and the length, so that any reader can check it. */
  void put(long id, int length, long expiresAt) {
    fill(value, id, length);
    seek(id);
    cursor.put(value, 0, length, 0, expiresAt);
    cursor.release();
  }

  void putAll(long from, long to, int length, long expiresAt) {
    for (long id = from; id < to; id++) {
      put(id, length, expiresAt);
    }
  }

  /** Reads and checks the value as a hit, and says whether there was one. */
  boolean get(long id) {
    try {
      if (!seek(id)) {
        return false;
      }
      int length = cursor.valueLength();
      cursor.copyValue(value, 0);
      cursor.markUsed();
      fill(expected, id, length);
      if (!Arrays.equals(value, 0, length, expected, 0, length)) {
        throw new AssertionError("wrong value for key " + id);
      }
      return true;
    } finally {
      cursor.release();
    }
  }

  long hits(long from, long to) {
    long hits = 0;
    for (long id = from; id < to; id++) {
      hits += get(id) ? 1 : 0;
    }
    return hits;
  }

  void remove(long id) {
    if (seek(id)) {
      cursor.remove();
    }
    cursor.release();
  }

  /** Sweeps until nothing is due, and returns the number of slices that took. */
  int sweep() {
    int slices = 1;
    while (store.removeExpired()) {
      slices++;
    }
    return slices;
  }

  StoreStats stats() {
    return store.stats();
  }

  /** The pattern repeats every 61 bytes, so that no two pages of a value look alike. */
  static void fill(byte[] target, long id, int length) {
    long state = id * 31 + length;
    int filled = Math.min(length, 61);
    for (int i = 0; i < filled; i++) {
      state = state * 6364136223846793005L + 1442695040888963407L;
      target[i] = (byte) (state >>> 56);
    }
    for (; filled < length; filled *= 2) {
      System.arraycopy(target, 0, target, filled, Math.min(filled, length - filled));
    }
  }
}
