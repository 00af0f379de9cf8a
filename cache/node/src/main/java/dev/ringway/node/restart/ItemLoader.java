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

/** Puts what an {@link ItemWriter} wrote into a store, on one of several threads. */
@SuppressWarnings("ByteBufferBackingArray") // each buffer is one whole array
final class ItemLoader {
  /** The index's memory for so many keys is asked for at once. */
  private static final int BATCH = 32;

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

  private final Host host;
  private final Times times;
  private final Cursor cursor;
  private final int[] starts = new int[BATCH];
  private final long[] hashes = new long[BATCH];
  private long refused;

  private ItemLoader(Host host, Times times) {
    this.host = host;
    this.times = times;
    cursor = host.store().cursor();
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
      while (frame.hasRemaining()) {
        loadBatch(frame);
      }
    }
    return refused;
  }

  private void loadBatch(ByteBuffer frame) {
    int count = 0;
    int at = frame.position();
    for (; count < BATCH && at < frame.limit(); count++) {
      int end = endOfItem(frame, at);
      starts[count] = at;
      hashes[count] =
          host.store().hash(frame.array(), keyAt(frame, at), frame.getShort(at + KEY_LENGTH_AT));
      at = end;
    }
    cursor.prefetch(hashes, 0, count);
    for (int i = 0; i < count; i++) {
      put(frame.position(starts[i]), hashes[i]);
    }
    frame.position(at);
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
