package dev.ringway.pool;

import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The keys that one link is to delete, oldest first. Confined to its loop. */
final class DoomedKeys {
  /** So many always have room, and so many are deleted at a time. */
  static final int BATCH = 10_000;

  private static final int MAX_KEY_BYTES = 1024;
  private static final int HEAP_BYTES_PER_KEY = 140;

  /** What all links together may hold beyond that, for nodes that may return with their data. */
  static final AtomicLong SPARE_HEAP = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

  private final AtomicLong spareHeap;
  private Set<ByteBuffer> keys = new LinkedHashSet<>();
  private boolean mayBorrow;
  private long borrowed;
  private boolean isIncomplete;

  DoomedKeys(AtomicLong spareHeap) {
    this.spareHeap = spareHeap;
  }

  void setMayBorrow(boolean mayBorrow) {
    this.mayBorrow = mayBorrow;
  }

  /** Returns whether the key is new here. */
  boolean add(byte[] key) {
    ByteBuffer wrapped = ByteBuffer.wrap(key);
    if (keys.contains(wrapped)) {
      return false;
    }
    boolean hasRoom = keys.size() < BATCH && key.length <= MAX_KEY_BYTES;
    if (hasRoom || (!isIncomplete && borrow(key.length + HEAP_BYTES_PER_KEY))) {
      return keys.add(wrapped);
    }
    isIncomplete = true;
    return false;
  }

  private boolean borrow(long bytes) {
    if (!mayBorrow || spareHeap.get() < bytes) {
      return false;
    }
    spareHeap.addAndGet(-bytes);
    borrowed += bytes;
    return true;
  }

  void addEveryKey() {
    isIncomplete = true;
  }

  /** Whether keys are doomed that are not listed here. */
  boolean isIncomplete() {
    return isIncomplete;
  }

  void forgetUnlisted() {
    isIncomplete = false;
  }

  boolean isEmpty() {
    return keys.isEmpty();
  }

  @SuppressWarnings("ByteBufferBackingArray") // each wraps one whole array
  List<byte[]> takeBatch() {
    List<ByteBuffer> batch = keys.stream().limit(BATCH).toList();
    batch.forEach(keys::remove);
    if (keys.isEmpty()) {
      clear();
    }
    return batch.stream().map(ByteBuffer::array).toList();
  }

  void clear() {
    keys = new LinkedHashSet<>();
    spareHeap.addAndGet(borrowed);
    borrowed = 0;
  }
}
