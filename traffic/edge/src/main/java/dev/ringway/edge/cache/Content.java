package dev.ringway.edge.cache;

import dev.ringway.edge.http.Failure;
import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import dev.ringway.transport.Pipelines;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A body that any thread may read, even while one fetch still writes it.
 *
 * <p>Only its last piece, the tail, is on the heap. Earlier ones are in the store, so a slow reader
 * holds no memory and holds up nobody, but may find a piece evicted.
 */
final class Content {
  static final int PIECE_BYTES = 128 << 10;

  private static final byte[] NO_BYTES = {};

  /** What a reader finds at a position. */
  sealed interface Next {
    record Bytes(ByteBuf bytes) implements Next {}

    record Broken(Failure failure) implements Next {}

    enum Gap implements Next {
      /** The reader is woken when there is more. */
      NOT_YET,
      EVICTED,
      END
    }
  }

  private final Shelf shelf;
  private final long id;
  private byte[] tail;
  private long tailStart;
  private long length;
  private boolean whole;
  private @Nullable Failure failure;
  private List<Runnable> sleepers = new ArrayList<>();

  private Content(Shelf shelf, long id, byte[] tail, long tailStart, long length, boolean whole) {
    this.shelf = shelf;
    this.id = id;
    this.tail = tail;
    this.tailStart = tailStart;
    this.length = length;
    this.whole = whole;
  }

  static Content of(Shelf shelf, byte[] bytes) {
    return new Content(shelf, 0, bytes, 0, bytes.length, true);
  }

  static Content toBeWritten(Shelf shelf, long id) {
    return new Content(shelf, id, NO_BYTES, 0, 0, false);
  }

  /** Null unless every piece is there. Each counts as used, so that they are evicted together. */
  static @Nullable Content inPieces(Shelf shelf, Label label) {
    long length = label.bodyBytes();
    Content content = new Content(shelf, label.bodyId(), NO_BYTES, length, length, true);
    for (long at = 0; at < length; at += PIECE_BYTES) {
      if (shelf.read(content.pieceAt(at), Cursor::valueLength) == null) {
        content.removePieces(0, length);
        return null;
      }
    }
    return content;
  }

  /** At most one piece. {@code wake} is run once, on the writer's thread, after a NOT_YET. */
  Next read(long from, long to, Runnable wake) {
    synchronized (this) {
      if (failure != null) {
        return new Next.Broken(failure);
      } else if (from >= length && whole) {
        return Next.Gap.END;
      } else if (from >= length) {
        sleepers.add(wake);
        return Next.Gap.NOT_YET;
      } else if (from >= tailStart) {
        int count = (int) (Math.min(to, length) - from);
        return new Next.Bytes(newBuffer(count).writeBytes(tail, (int) (from - tailStart), count));
      }
    }
    int offset = (int) (from % PIECE_BYTES);
    ByteBuf bytes =
        shelf.read(
            pieceAt(from),
            cursor -> {
              int count = (int) Math.min(to - from, cursor.valueLength() - offset);
              return Shelf.copy(cursor, offset, count, newBuffer(count));
            });
    return bytes == null ? Next.Gap.EVICTED : new Next.Bytes(bytes);
  }

  synchronized void forget(Runnable wake) {
    sleepers.remove(wake);
  }

  synchronized long length() {
    return length;
  }

  synchronized boolean isAllOnTheHeap() {
    return tailStart == 0;
  }

  synchronized boolean isBroken() {
    return failure != null;
  }

  synchronized void copyTail(ByteBuffer out, int count) {
    out.put(tail, 0, count);
  }

  /** Readers hear of it at {@link #wakeReaders}, as they do of the end. */
  synchronized void append(ByteBuf bytes) {
    while (bytes.isReadable()) {
      if (length - tailStart == PIECE_BYTES) {
        storeTail();
      }
      int filled = (int) (length - tailStart);
      int count = Math.min(bytes.readableBytes(), PIECE_BYTES - filled);
      if (filled + count > tail.length) {
        tail = Arrays.copyOf(tail, Math.min(PIECE_BYTES, Math.max(filled + count, 2 * filled)));
      }
      bytes.readBytes(tail, filled, count);
      length += count;
    }
  }

  synchronized void end() {
    if (tailStart > 0) {
      storeTail();
      tail = NO_BYTES;
    }
    whole = true;
  }

  synchronized void breakOff(Failure cause) {
    failure = cause;
    tail = NO_BYTES;
    removePieces(0, tailStart);
  }

  void wakeReaders() {
    List<Runnable> woken;
    synchronized (this) {
      woken = sleepers;
      sleepers = new ArrayList<>();
    }
    woken.forEach(Runnable::run);
  }

  /** Removes the pieces that start in this span, whose own start is a piece's. */
  void removePieces(long from, long to) {
    for (long at = from; at < to; at += PIECE_BYTES) {
      shelf.remove(pieceAt(at));
    }
  }

  /**
   * Marked as used, or the store's probation would evict a long body's start before its end came.
   */
  private void storeTail() {
    byte[] piece = tail;
    int count = (int) (length - tailStart);
    shelf.at(
        pieceAt(tailStart),
        (cursor, found) -> {
          cursor.put(piece, 0, count, 0, Store.NEVER);
          cursor.markUsed();
          return found;
        });
    tailStart = length;
  }

  private Key pieceAt(long position) {
    return Key.ofPiece(shelf.store, id, position / PIECE_BYTES);
  }

  private static ByteBuf newBuffer(int bytes) {
    return Pipelines.BUFFERS.directBuffer(bytes);
  }
}
