package dev.ringway.edge.cache;

import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.FastThreadLocal;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The store, for any thread. Each call locks one key, and must not be made from within another. */
final class Shelf {
  /** Work on a locked key. */
  interface Change<T> {
    @Nullable T apply(Cursor cursor, boolean found);
  }

  final Store store;

  private final AtomicLong lastId = new AtomicLong();
  private final FastThreadLocal<Cursor> cursors =
      new FastThreadLocal<>() {
        @Override
        protected Cursor initialValue() {
          return store.cursor();
        }
      };

  Shelf(Store store) {
    this.store = store;
  }

  long newId() {
    return lastId.incrementAndGet();
  }

  <T> @Nullable T at(Key key, Change<T> change) {
    Cursor cursor = cursors.get();
    try {
      return change.apply(cursor, cursor.seek(key.bytes, 0, key.bytes.length, key.hash));
    } finally {
      cursor.release();
    }
  }

  /** Counts as a use. Null if the key has no item. */
  <T> @Nullable T read(Key key, Function<Cursor, @Nullable T> reader) {
    return at(
        key,
        (cursor, found) -> {
          if (!found) {
            return null;
          }
          cursor.markUsed();
          return reader.apply(cursor);
        });
  }

  void ifPresent(Key key, Consumer<Cursor> action) {
    at(
        key,
        (cursor, found) -> {
          if (found) {
            action.accept(cursor);
          }
          return found;
        });
  }

  void remove(Key key) {
    ifPresent(key, Cursor::remove);
  }

  /** Appends a slice of the cursor's value to a buffer that has room for it. */
  static ByteBuf copy(Cursor cursor, int from, int length, ByteBuf out) {
    cursor.copyValue(from, length, out.internalNioBuffer(out.writerIndex(), length));
    return out.writerIndex(out.writerIndex() + length);
  }

  static byte[] copy(Cursor cursor, int from, int length) {
    byte[] slice = new byte[length];
    cursor.copyValue(from, length, ByteBuffer.wrap(slice));
    return slice;
  }
}
