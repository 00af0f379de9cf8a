package dev.ringway.store;

/**
 * The 64 bits that open every item. From the lowest bit up:
 *
 * <pre>
 * uses 3 | dead 1 | wide 1 | expiry 1 | long expiry 1 | flags 1 | kind 1 | read 1
 *        | key length 6 | value length 8 | version 40
 * </pre>
 *
 * <p>Each of the five bits from {@code wide} to {@code kind} adds four bytes after the header, in
 * that order. The wide field has the upper bits of lengths that do not fit here. See {@link Kind}
 * for the last.
 */
final class Header {
  static final int BYTES = Long.BYTES;
  static final int MOST_USES = 7;
  static final int VERSION_BITS = 40;
  static final long LAST_VERSION = (1L << VERSION_BITS) - 1;

  static final long USES = 7;
  static final long DEAD = 1 << 3;
  static final long WIDE = 1 << 4;
  static final long EXPIRY = 1 << 5;
  static final long LONG_EXPIRY = 1 << 6;
  static final long FLAGS = 1 << 7;
  static final long KIND = 1 << 8;
  static final long READ = 1 << 9;

  private static final long FIELDS = WIDE | EXPIRY | LONG_EXPIRY | FLAGS | KIND;
  private static final int KEY_SHIFT = 10;
  private static final int KEY_BITS = 6;
  private static final int VALUE_SHIFT = 16;
  private static final int VALUE_BITS = 8;
  private static final int VERSION_SHIFT = 24;
  private static final int WIDE_KEY_BITS = 7;

  /** The top bits of the wide field, which no length reaches, are the item's marks. */
  static final int MARKS_SHIFT = 30;

  private Header() {}

  static long of(int keyLength, int valueLength, long expiryBits, int flags, long version) {
    return (wide(keyLength, valueLength) == 0 ? 0 : WIDE)
        | expiryBits
        | (flags == 0 ? 0 : FLAGS)
        | (long) low(keyLength, KEY_BITS) << KEY_SHIFT
        | (long) low(valueLength, VALUE_BITS) << VALUE_SHIFT
        | version << VERSION_SHIFT;
  }

  static int wide(int keyLength, int valueLength) {
    return keyLength >>> KEY_BITS | (valueLength >>> VALUE_BITS) << WIDE_KEY_BITS;
  }

  static int keyLength(long header, int wide) {
    return low((int) header >>> KEY_SHIFT, KEY_BITS) | low(wide, WIDE_KEY_BITS) << KEY_BITS;
  }

  static int valueLength(long header, int wide) {
    int upperBits = low(wide, MARKS_SHIFT) >>> WIDE_KEY_BITS;
    return low((int) header >>> VALUE_SHIFT, VALUE_BITS) | upperBits << VALUE_BITS;
  }

  static long version(long header) {
    return header >>> VERSION_SHIFT;
  }

  /** Where the field that this bit announces starts, counted from the start of the item. */
  static int offsetOf(long header, long field) {
    return BYTES + Integer.BYTES * Long.bitCount(header & FIELDS & (field - 1));
  }

  static int keyOffset(long header) {
    return BYTES + Integer.BYTES * Long.bitCount(header & FIELDS);
  }

  private static int low(int value, int bits) {
    return value & ((1 << bits) - 1);
  }
}
