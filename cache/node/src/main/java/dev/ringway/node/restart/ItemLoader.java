package dev.ringway.node.restart;

import dev.ringway.store.Cursor;
import dev.ringway.store.Databases;
import dev.ringway.store.PinnedShareFullException;
import dev.ringway.store.Store;
import dev.ringway.store.ValueType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/**
 * Puts what an {@link ItemWriter} wrote into a store, on one of several threads. Items enter in
 * batches of one shard, so that its lock and its state seldom pass between processors.
 */
@SuppressWarnings("ByteBufferBackingArray") // each buffer is one whole array
final class ItemLoader {
  private static final int BATCH = 64;

  private static final int KEY_LENGTH_AT = 3;
  private static final int VALUE_LENGTH_AT = 5;
  private static final int FIXED_BYTES = 9;
  private static final int KNOWN_PARTS = (ItemWriter.HAS_TOKEN << 1) - 1;

  /**
   * How times are taken.
   *
   * @param setBack what the clock has lost, and each expiry therefore loses too
   * @param isFlushed whether a flush of database 0 has come due
   */
  record Times(long now, long setBack, boolean isFlushed) {}

  /** Items of the present frame. */
  private static final class Batch {
    final int[] starts = new int[BATCH];
    final long[] hashes = new long[BATCH];
    int count;
  }

  private final Host host;
  private final Times times;
  private final Cursor cursor;
  private final Batch[] batches;
  private long refused;

  private ItemLoader(Host host, Times times) {
    this.host = host;
    this.times = times;
    cursor = host.store().cursor();
    batches = Stream.generate(Batch::new).limit(host.store().shardCount()).toArray(Batch[]::new);
  }

  /**
   * Returns how many items the store refused. Throws {@link Unusable} once no thread is at work.
   */
  static long loadAll(Host host, Frames.Reader frames, Times times) {
    int threads =
        Math.min(host.store().settings().threads(), Runtime.getRuntime().availableProcessors());
    List<CompletableFuture<Long>> loaders =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> new ItemLoader(host, times).load(frames),
                        work -> new Thread(work, "ringway-restore").start()))
            .limit(threads)
            .toList();
    try {
      CompletableFuture.allOf(loaders.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof Unusable unusable ? unusable : failure;
    }
    return loaders.stream().mapToLong(CompletableFuture::join).sum();
  }

  private long load(Frames.Reader frames) {
    ByteBuffer frame = frames.next(ByteBuffer.allocate(ItemWriter.FRAME_BYTES));
    for (; frame.hasRemaining(); frame = frames.next(frame)) {
      loadFrame(frame);
    }
    return refused;
  }

  private void loadFrame(ByteBuffer frame) {
    for (int at = 0; at < frame.limit(); ) {
      int end = endOfItem(frame, at);
      Batch batch = addToBatch(frame, at);
      if (batch.count == BATCH) {
        loadBatch(frame, batch);
      }
      at = end;
    }
    for (Batch batch : batches) {
      if (batch.count > 0) {
        loadBatch(frame, batch);
      }
    }
  }

  private Batch addToBatch(ByteBuffer frame, int start) {
    Store store = host.store();
    long hash =
        store.hash(frame.array(), keyAt(frame, start), frame.getShort(start + KEY_LENGTH_AT));
    Batch batch = batches[store.shardOf(hash)];
    batch.starts[batch.count] = start;
    batch.hashes[batch.count++] = hash;
    return batch;
  }

  private void loadBatch(ByteBuffer frame, Batch batch) {
    cursor.prefetch(batch.hashes, 0, batch.count);
    cursor.hold(batch.hashes, 0, 1);
    try {
      for (int i = 0; i < batch.count; i++) {
        put(frame.position(batch.starts[i]), batch.hashes[i]);
      }
    } finally {
      cursor.releaseAll();
    }
    batch.count = 0;
  }

  private static int keyAt(ByteBuffer frame, int start) {
    int parts = frame.get(start + 1);
    return start
        + FIXED_BYTES
        + ((parts & ItemWriter.HAS_FLAGS) == 0 ? 0 : Integer.BYTES)
        + Long.BYTES * Integer.bitCount(parts & (ItemWriter.HAS_EXPIRY | ItemWriter.HAS_TOKEN));
  }

  private static int endOfItem(ByteBuffer frame, int start) {
    if (frame.limit() - start >= FIXED_BYTES) {
      int keyLength = frame.getChar(start + KEY_LENGTH_AT);
      long end =
          keyAt(frame, start)
              + keyLength
              + Integer.toUnsignedLong(frame.getInt(start + VALUE_LENGTH_AT));
      if (end <= frame.limit()
          && keyLength <= Store.MAX_KEY_BYTES
          && Byte.toUnsignedInt(frame.get(start)) < Databases.COUNT
          && (frame.get(start + 1) & ~KNOWN_PARTS) == 0) {
        return (int) end;
      }
    }
    throw Unusable.damaged("an item is malformed");
  }

  private void put(ByteBuffer item, long hash) {
    int database = item.get();
    int parts = item.get();
    int standing = item.get();
    int keyLength = item.getShort();
    int valueLength = item.getInt();
    int flags = (parts & ItemWriter.HAS_FLAGS) == 0 ? 0 : item.getInt();
    boolean expires = (parts & ItemWriter.HAS_EXPIRY) != 0;
    long expiresAt = expires ? item.getLong() - times.setBack() : Store.NEVER;
    long token = (parts & ItemWriter.HAS_TOKEN) == 0 ? 0 : item.getLong();
    if ((expires && expiresAt <= times.now()) || (database == 0 && times.isFlushed())) {
      return;
    }
    if (valueLength > host.store().settings().maxValueBytes()) {
      refused++;
      return;
    }
    ValueType type = (parts & ItemWriter.IS_HASH) == 0 ? ValueType.STRING : ValueType.HASH;
    cursor.select(database);
    cursor.seek(item.array(), item.position(), keyLength, hash);
    try {
      cursor.restore(
          type, item.array(), item.position() + keyLength, valueLength, flags, expiresAt, standing);
      if ((parts & ItemWriter.HAS_TOKEN) != 0) {
        cursor.setVersion(token - host.tokenSalt());
      }
      if ((parts & ItemWriter.MARKS) != 0) {
        cursor.setMarks(parts & ItemWriter.MARKS);
      }
    } catch (PinnedShareFullException full) {
      refused++;
    } finally {
      cursor.release();
    }
  }
}
