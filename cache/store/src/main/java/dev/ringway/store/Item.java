package dev.ringway.store;

import static dev.ringway.store.Pages.PAGE_BYTES;
import static dev.ringway.store.Pages.offsetInChunk;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A reusable view of one item of a shard, valid under the shard's lock.
 *
 * <pre>
 * header | its optional fields | key | first body page, if any | rest of the value
 * </pre>
 *
 * <p>That is the item's <i>record</i>, which lies in a log. As much of the value as fills whole
 * pages is the <i>body</i>, a chain of pages that never moves; so a record is always cheap to move.
 * The rest of the value may run on into the log's next page. All before it, the <i>prefix</i>, is
 * in one page.
 */
final class Item {
  /** No record is longer. */
  static final int MOST_RECORD_BYTES = Pages.LINE_BYTES + Store.MAX_KEY_BYTES + PAGE_BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Pages pages;
  private final ExpiryWindow window;
  private int address;
  private ByteBuffer chunk;
  private int at;
  private long header;
  private int keyLength;
  private int valueLength;

  Item(Pages pages, ExpiryWindow window) {
    this.pages = pages;
    this.window = window;
    chunk = pages.chunk(0);
  }

  /** Looks at the record at this address. */
  void load(int address) {
    placeAt(address);
    long header = chunk.getLong(at);
    int wide = (header & Header.WIDE) == 0 ? 0 : chunk.getInt(at + Header.BYTES);
    this.header = header;
    keyLength = Header.keyLength(header, wide);
    valueLength = Header.valueLength(header, wide);
  }

  /** Takes the shape of a record that is yet to be written, so that its sizes can be asked. */
  void plan(long header, int keyLength, int valueLength) {
    this.header = header;
    this.keyLength = keyLength;
    this.valueLength = valueLength;
  }

  /** Whether a record with this header and the same key would lie exactly over this one. */
  boolean hasShape(long header, int valueLength) {
    return valueLength == this.valueLength
        && Header.keyOffset(header) == Header.keyOffset(this.header);
  }

  void placeAt(int address) {
    this.address = address;
    chunk = pages.chunk(address);
    at = offsetInChunk(address);
  }

  int address() {
    return address;
  }

  int keyLength() {
    return keyLength;
  }

  int valueLength() {
    return valueLength;
  }

  long version() {
    return Header.version(header) | Kind.upperVersion(kind());
  }

  int prefixBytes() {
    return bodyOffset() + (valueLength < PAGE_BYTES ? 0 : Integer.BYTES);
  }

  int recordBytes() {
    return prefixBytes() + restBytes();
  }

  /** The record and the body. */
  int totalBytes() {
    return prefixBytes() + valueLength;
  }

  int bodyPages() {
    return valueLength / PAGE_BYTES;
  }

  int body() {
    return valueLength < PAGE_BYTES ? Pages.NONE : intAt(bodyOffset());
  }

  int flags() {
    return (header & Header.FLAGS) == 0 ? 0 : intAt(Header.offsetOf(header, Header.FLAGS));
  }

  int kind() {
    return (header & Header.KIND) == 0 ? 0 : intAt(Header.offsetOf(header, Header.KIND));
  }

  int database() {
    return Kind.database(kind());
  }

  int marks() {
    return (header & Header.WIDE) == 0 ? 0 : intAt(Header.BYTES) >>> Header.MARKS_SHIFT;
  }

  /** Follows {@link #writeFields}, for a header that is wide unless there are no marks. */
  void writeMarks(int marks) {
    if (marks != 0) {
      chunk.putInt(at + Header.BYTES, intAt(Header.BYTES) | marks << Header.MARKS_SHIFT);
    }
  }

  long expiresAt() {
    if ((header & Header.EXPIRY) == 0) {
      return Store.NEVER;
    }
    int offset = Header.offsetOf(header, Header.EXPIRY);
    return (header & Header.LONG_EXPIRY) == 0
        ? window.timeOf(intAt(offset))
        : chunk.getLong(at + offset);
  }

  boolean hasExpiry() {
    return (header & Header.EXPIRY) != 0;
  }

  boolean isExpiredAt(long now) {
    return hasExpiry() && expiresAt() <= now;
  }

  boolean isDead() {
    return (header & Header.DEAD) != 0;
  }

  void markDead() {
    setFirstByte(header | Header.DEAD);
  }

  int uses() {
    return (int) (header & Header.USES);
  }

  void setUses(int uses) {
    setFirstByte((header & ~Header.USES) | uses);
  }

  boolean wasRead() {
    return (header & Header.READ) != 0;
  }

  /** Writes nothing to an item that was read before and has all its uses. */
  void markRead(int mostUses) {
    long marked = (header | Header.READ) + (uses() < mostUses ? 1 : 0);
    if (marked != header) {
      header = marked;
      chunk.putLong(at, marked);
    }
  }

  boolean hasKey(Key key) {
    return hasKey(key.bytes, key.offset, key.length) && database() == key.database;
  }

  private boolean hasKey(byte[] key, int offset, int length) {
    if (length != keyLength) {
      return false;
    }
    int keyAt = at + Header.keyOffset(header);
    if (length < Long.BYTES) {
      return hasShortKey(keyAt, key, offset);
    }
    // The last word may overlap the one before it.
    int last = length - Long.BYTES;
    long difference = differ(keyAt, key, offset) | differ(keyAt + last, key, offset + last);
    for (int i = Long.BYTES; difference == 0 && i < last; i += Long.BYTES) {
      difference = differ(keyAt + i, key, offset + i);
    }
    return difference == 0;
  }

  void copyKey(byte[] target) {
    copyKey(target, 0);
  }

  void copyKey(byte[] target, int offset) {
    chunk.get(at + Header.keyOffset(header), target, offset, keyLength);
  }

  void copyValue(byte[] target, int offset) {
    if (isInOnePiece()) {
      chunk.get(at + bodyOffset(), target, offset, valueLength);
      return;
    }
    int bodyBytes = valueLength - restBytes();
    if (bodyBytes > 0) {
      pages.read(Pages.startOf(body()), target, offset, bodyBytes);
    }
    copyRest(target, offset + bodyBytes);
  }

  void copySlice(int from, int length, ByteBuffer target) {
    int bodyBytes = valueLength - restBytes();
    int ofBody = Math.max(0, Math.min(length, bodyBytes - from));
    if (ofBody > 0) {
      pages.read(pages.advance(Pages.startOf(body()), from), target, ofBody);
    }
    if (length > ofBody) {
      int inRest = from + ofBody - bodyBytes;
      pages.read(pages.advance(address, prefixBytes() + inRest), target, length - ofBody);
    }
  }

  /** Copies the part of the value that follows the body. */
  void copyRest(byte[] target, int offset) {
    pages.read(pages.advance(address, prefixBytes()), target, offset, restBytes());
  }

  /** Writes the planned header and its fields. */
  void writeFields(int flags, long expiresAt) {
    chunk.putLong(at, header);
    if ((header & Header.WIDE) != 0) {
      chunk.putInt(at + Header.BYTES, Header.wide(keyLength, valueLength));
    }
    if ((header & Header.LONG_EXPIRY) != 0) {
      chunk.putLong(at + Header.offsetOf(header, Header.EXPIRY), expiresAt);
    } else if ((header & Header.EXPIRY) != 0) {
      chunk.putInt(at + Header.offsetOf(header, Header.EXPIRY), (int) expiresAt);
    }
    if ((header & Header.FLAGS) != 0) {
      chunk.putInt(at + Header.offsetOf(header, Header.FLAGS), flags);
    }
  }

  void writeKind(int kind) {
    if ((header & Header.KIND) != 0) {
      chunk.putInt(at + Header.offsetOf(header, Header.KIND), kind);
    }
  }

  void writeKeyAndBodyLink(byte[] key, int offset, int body) {
    chunk.put(at + Header.keyOffset(header), key, offset, keyLength);
    if (body != Pages.NONE) {
      chunk.putInt(at + bodyOffset(), body);
    }
  }

  void writeValue(byte[] value, int offset) {
    if (isInOnePiece()) {
      chunk.put(at + bodyOffset(), value, offset, valueLength);
      return;
    }
    int bodyBytes = valueLength - restBytes();
    if (bodyBytes > 0) {
      pages.write(Pages.startOf(body()), value, offset, bodyBytes);
    }
    writeRest(value, offset + bodyBytes);
  }

  void writeRest(byte[] source, int offset) {
    pages.write(pages.advance(address, prefixBytes()), source, offset, restBytes());
  }

  private boolean isInOnePiece() {
    return Pages.offsetInPage(at) + bodyOffset() + valueLength <= PAGE_BYTES;
  }

  private int restBytes() {
    return valueLength & (PAGE_BYTES - 1);
  }

  private int bodyOffset() {
    return Header.keyOffset(header) + keyLength;
  }

  private int intAt(int offset) {
    return chunk.getInt(at + offset);
  }

  private void setFirstByte(long header) {
    this.header = header;
    chunk.put(at, (byte) header);
  }

  private long differ(int keyAt, byte[] key, int offset) {
    return chunk.getLong(keyAt) ^ (long) LONGS.get(key, offset);
  }

  private boolean hasShortKey(int keyAt, byte[] key, int offset) {
    int same = 0;
    while (same < keyLength && chunk.get(keyAt + same) == key[offset + same]) {
      same++;
    }
    return same == keyLength;
  }
}
