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
  private long header;
  private int keyLength;
  private int valueLength;

  Item(Pages pages, ExpiryWindow window) {
    this.pages = pages;
    this.window = window;
  }

  /** Looks at the record at this address. */
  void load(int address) {
    ByteBuffer chunk = pages.chunk(address);
    int at = offsetInChunk(address);
    long header = chunk.getLong(at);
    int wide = (header & Header.WIDE) == 0 ? 0 : chunk.getInt(at + Header.BYTES);
    this.address = address;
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
    return Header.version(header);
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

  long expiresAt() {
    if ((header & Header.EXPIRY) == 0) {
      return Store.NEVER;
    }
    int offset = Header.offsetOf(header, Header.EXPIRY);
    return (header & Header.LONG_EXPIRY) == 0
        ? window.timeOf(intAt(offset))
        : pages.chunk(address).getLong(offsetInChunk(address) + offset);
  }

  boolean isExpiredAt(long now) {
    return (header & Header.EXPIRY) != 0 && expiresAt() <= now;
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

  boolean hasKey(byte[] key, int offset, int length) {
    if (length != keyLength) {
      return false;
    }
    ByteBuffer chunk = pages.chunk(address);
    int at = offsetInChunk(address) + Header.keyOffset(header);
    if (length < Long.BYTES) {
      return hasShortKey(chunk, at, key, offset);
    }
    // The last word may overlap the one before it.
    int last = length - Long.BYTES;
    long difference = chunk.getLong(at + last) ^ (long) LONGS.get(key, offset + last);
    for (int i = 0; difference == 0 && i < last; i += Long.BYTES) {
      difference = chunk.getLong(at + i) ^ (long) LONGS.get(key, offset + i);
    }
    return difference == 0;
  }

  void copyKey(byte[] target) {
    int at = offsetInChunk(address) + Header.keyOffset(header);
    pages.chunk(address).get(at, target, 0, keyLength);
  }

  void copyValue(byte[] target, int offset) {
    int bodyBytes = valueLength - restBytes();
    if (bodyBytes > 0) {
      pages.read(Pages.startOf(body()), target, offset, bodyBytes);
    }
    copyRest(target, offset + bodyBytes);
  }

  /** Copies the part of the value that follows the body. */
  void copyRest(byte[] target, int offset) {
    pages.read(pages.advance(address, prefixBytes()), target, offset, restBytes());
  }

  /** Writes the planned header and its fields. */
  void writeFields(int flags, long expiresAt) {
    ByteBuffer chunk = pages.chunk(address);
    int at = offsetInChunk(address);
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

  void writeKeyAndBodyLink(byte[] key, int offset, int body) {
    ByteBuffer chunk = pages.chunk(address);
    int at = offsetInChunk(address);
    chunk.put(at + Header.keyOffset(header), key, offset, keyLength);
    if (body != Pages.NONE) {
      chunk.putInt(at + bodyOffset(), body);
    }
  }

  void writeValue(byte[] value, int offset) {
    int bodyBytes = valueLength - restBytes();
    if (bodyBytes > 0) {
      pages.write(Pages.startOf(body()), value, offset, bodyBytes);
    }
    writeRest(value, offset + bodyBytes);
  }

  void writeRest(byte[] source, int offset) {
    pages.write(pages.advance(address, prefixBytes()), source, offset, restBytes());
  }

  private int restBytes() {
    return valueLength & (PAGE_BYTES - 1);
  }

  private int bodyOffset() {
    return Header.keyOffset(header) + keyLength;
  }

  private int intAt(int offset) {
    return pages.chunk(address).getInt(offsetInChunk(address) + offset);
  }

  private void setFirstByte(long header) {
    this.header = header;
    pages.chunk(address).put(offsetInChunk(address), (byte) header);
  }

  private boolean hasShortKey(ByteBuffer chunk, int at, byte[] key, int offset) {
    int same = 0;
    while (same < keyLength && chunk.get(at + same) == key[offset + same]) {
      same++;
    }
    return same == keyLength;
  }
}
