package dev.ringway.node.restart;

import dev.ringway.store.Store;
import dev.ringway.store.StoredItem;
import dev.ringway.store.ValueType;
import java.nio.ByteBuffer;

/**
 * Writes a store's items, as many whole ones to a frame as fit:
 *
 * <pre>
 * database 1 | parts 1 | standing 1 | key length 2 | value length 4
 *     | flags 4 | expiry 8 | CAS token 8 | key | value
 * </pre>
 *
 * <p>The second line's numbers are there only if {@code parts} says so.
 */
final class ItemWriter {
  // The bits of "parts". The lowest two are the item's marks.
  static final int MARKS = 3;
  static final int IS_HASH = 1 << 2;
  static final int HAS_FLAGS = 1 << 3;
  static final int HAS_EXPIRY = 1 << 4;
  static final int HAS_TOKEN = 1 << 5;

  /** A frame stays in the processor's cache between its checksum and its write. */
  static final int FRAME_BYTES = 256 << 10;

  private static final int MOST_HEAD_BYTES = 29;

  private final Frames.Writer frames;
  private final long tokenSalt;
  private ByteBuffer frame = ByteBuffer.allocate(FRAME_BYTES);
  private long written;

  private ItemWriter(Frames.Writer frames, long tokenSalt) {
    this.frames = frames;
    this.tokenSalt = tokenSalt;
  }

  /** Returns how many it wrote. */
  static long writeAll(Host host, Frames.Writer frames) {
    ItemWriter writer = new ItemWriter(frames, host.tokenSalt());
    host.store().forEach(writer::write);
    writer.endFrame();
    return writer.written;
  }

  private void write(StoredItem item) {
    makeRoom(MOST_HEAD_BYTES + item.keyLength() + item.valueLength());
    int flags = item.flags();
    long expiresAt = item.expiresAt();
    // Other items get new tokens. The client that holds a lease needs the old one to fill it.
    boolean keepsToken = item.hasChosenVersion() || item.marks() != 0;
    int parts =
        item.marks()
            | partOf(item.type())
            | (flags == 0 ? 0 : HAS_FLAGS)
            | (expiresAt == Store.NEVER ? 0 : HAS_EXPIRY)
            | (keepsToken ? HAS_TOKEN : 0);
    frame.put((byte) item.database()).put((byte) parts).put((byte) item.standing());
    frame.putShort((short) item.keyLength()).putInt(item.valueLength());
    if (flags != 0) {
      frame.putInt(flags);
    }
    if (expiresAt != Store.NEVER) {
      frame.putLong(expiresAt);
    }
    if (keepsToken) {
      frame.putLong(item.version() + tokenSalt);
    }
    int valueAt = frame.position() + item.keyLength();
    item.copyKey(frame.array(), frame.position());
    item.copyValue(frame.array(), valueAt);
    frame.position(valueAt + item.valueLength());
    written++;
  }

  private static int partOf(ValueType type) {
    return switch (type) {
      case STRING -> 0;
      case HASH -> IS_HASH;
    };
  }

  private void makeRoom(int bytes) {
    if (frame.position() + bytes > FRAME_BYTES) {
      endFrame();
      if (bytes > frame.capacity()) {
        frame = ByteBuffer.allocate(bytes);
      }
    }
  }

  private void endFrame() {
    if (frame.position() > 0) {
      frames.write(frame.array(), frame.position());
      frame.clear();
    }
  }
}
