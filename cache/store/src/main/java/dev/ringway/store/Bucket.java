package dev.ringway.store;

import java.nio.ByteBuffer;

/**
 * One cache line of the index, given as a chunk and an offset in it.
 *
 * <pre>
 * 11 tags of 1 byte | 6 overflow counts of 4 bits | 6 ghosts of 1 byte | 11 addresses of 4 bytes
 * </pre>
 *
 * <p>A tag of 0 is an empty slot. An overflow count says how many entries of its class of tags
 * found this bucket full and went further; at 0 a search can stop. Ghosts are the marks of keys
 * evicted lately, newest first.
 */
final class Bucket {
  static final int SLOTS = 11;
  static final int PER_PAGE = Pages.PAGE_BYTES / Pages.LINE_BYTES;
  static final int EMPTY = 0;

  private static final int OVERFLOWS_AT = 11;
  private static final int OVERFLOW_CLASSES = 6;
  private static final int STUCK = 15;
  private static final int GHOST_WORD_AT = 12;
  private static final int GHOST_SHIFT = 16;
  private static final int ADDRESSES_AT = 20;

  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_SEVENS = 0x7f7f7f7f7f7f7f7fL;

  private Bucket() {}

  /** The bucket to try after this one. The odd stride visits each bucket of the page once. */
  static int after(int bucket, int tag) {
    int offset = Pages.offsetInPage(bucket);
    return bucket - offset + Pages.offsetInPage(offset + (tag | 1) * Pages.LINE_BYTES);
  }

  /** The slots with this tag, one bit each, for {@link #firstSlot}. */
  static long matches(ByteBuffer chunk, int at, int tag) {
    long lastThree = equalBytes(chunk.getLong(at + Long.BYTES), tag) & 0xffffff;
    return equalBytes(chunk.getLong(at), tag) | lastThree >>> 4;
  }

  static int firstSlot(long matches) {
    int bit = Long.numberOfTrailingZeros(matches);
    return bit >>> 3 | (~bit & 4) << 1;
  }

  static int tag(ByteBuffer chunk, int at, int slot) {
    return chunk.get(at + slot) & 0xff;
  }

  /** Where the slot's item address is kept. An empty slot has 0 or {@link Pages#NONE} there. */
  static int entry(int bucket, int slot) {
    return bucket + ADDRESSES_AT + slot * Integer.BYTES;
  }

  static int address(ByteBuffer chunk, int at, int slot) {
    return chunk.getInt(entry(at, slot));
  }

  /** Appends the addresses in use to the {@code count} in the target; returns the new count. */
  static int copyAddresses(ByteBuffer chunk, int at, int[] target, int count) {
    for (int slot = 0; slot < SLOTS; slot++) {
      target[count] = address(chunk, at, slot);
      count += tag(chunk, at, slot) == EMPTY ? 0 : 1;
    }
    return count;
  }

  static void set(ByteBuffer chunk, int at, int slot, int tag, int address) {
    chunk.put(at + slot, (byte) tag);
    chunk.putInt(entry(at, slot), address);
  }

  static boolean hasOverflowed(ByteBuffer chunk, int at, int tag) {
    return (chunk.getInt(at + OVERFLOWS_AT) >>> overflowShift(tag) & STUCK) != 0;
  }

  /** A count that reaches its maximum stays there, which costs probes but loses no entry. */
  static void countOverflow(ByteBuffer chunk, int at, int tag, int change) {
    int counts = chunk.getInt(at + OVERFLOWS_AT);
    int shift = overflowShift(tag);
    if ((counts >>> shift & STUCK) != STUCK) {
      chunk.putInt(at + OVERFLOWS_AT, counts + (change << shift));
    }
  }

  /** Adds a ghost and forgets the oldest. */
  static void addGhost(ByteBuffer chunk, int at, int ghost) {
    setGhosts(chunk, at, ghosts(chunk, at) << Byte.SIZE | ghost);
  }

  /** Removes the ghost, and says whether it was there. */
  static boolean takeGhost(ByteBuffer chunk, int at, int ghost) {
    long ghosts = ghosts(chunk, at);
    long found = equalBytes(ghosts, ghost);
    if (found == 0) {
      return false;
    }
    long newer = (Long.lowestOneBit(found) >>> 7) - 1;
    setGhosts(chunk, at, (ghosts & newer) | (ghosts >>> Byte.SIZE & ~newer));
    return true;
  }

  private static long ghosts(ByteBuffer chunk, int at) {
    return chunk.getLong(at + GHOST_WORD_AT) >>> GHOST_SHIFT;
  }

  private static void setGhosts(ByteBuffer chunk, int at, long ghosts) {
    chunk.putLong(at + GHOST_WORD_AT, ghosts << GHOST_SHIFT | chunk.getChar(at + GHOST_WORD_AT));
  }

  private static int overflowShift(int tag) {
    return ((tag * OVERFLOW_CLASSES) >>> Byte.SIZE) * 4;
  }

  /** Sets the top bit of each byte of the word that equals the value, and no other bit. */
  private static long equalBytes(long word, int value) {
    long difference = word ^ (value * ONES);
    return ~(((difference & LOW_SEVENS) + LOW_SEVENS) | difference | LOW_SEVENS);
  }
}
