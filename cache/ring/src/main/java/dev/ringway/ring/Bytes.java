package dev.ringway.ring;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads a key a word at a time, little-endian like the C hash functions on x86-64. */
final class Bytes {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  static int int32(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  /** Reads the word at {@code at}, taking every byte from {@code end} on as zero. */
  static int int32Before(byte[] bytes, int at, int end) {
    int word = 0;
    for (int i = Math.min(at + Integer.BYTES, end) - 1; i >= at; i--) {
      word = word << 8 | Byte.toUnsignedInt(bytes[i]);
    }
    return word;
  }

  /** Returns the first index from {@code from} that holds {@code wanted}, or else {@code end}. */
  static int indexOf(byte[] bytes, int from, int end, byte wanted) {
    long pattern = Byte.toUnsignedLong(wanted) * LOW_BITS;
    int at = from;
    while (end - at >= Long.BYTES && !hasZeroByte((long) LONG.get(bytes, at) ^ pattern)) {
      at += Long.BYTES;
    }
    while (at < end && bytes[at] != wanted) {
      at++;
    }
    return Math.min(at, end);
  }

  private static boolean hasZeroByte(long word) {
    return ((word - LOW_BITS) & ~word & HIGH_BITS) != 0;
  }
}
