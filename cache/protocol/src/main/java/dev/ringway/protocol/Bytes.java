package dev.ringway.protocol;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in byte arrays, eight bytes at a time. Each returns {@code to} if it finds nothing. */
final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle PAIRS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final short CRLF = '\n' << 8 | '\r';
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  static int indexOfNewline(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long found = bytesBelow(1, (long) WORDS.get(bytes, at) ^ ('\n' * EACH_BYTE));
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >> 3);
      }
    }
    while (at < to && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Finds the first space or control character. */
  static int indexOfBlank(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long found = bytesBelow(' ' + 1, (long) WORDS.get(bytes, at));
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >> 3);
      }
    }
    while (at < to && (bytes[at] & 0xff) > ' ') {
      at++;
    }
    return at;
  }

  static boolean isCrlf(byte[] bytes, int at) {
    return (short) PAIRS.get(bytes, at) == CRLF;
  }

  static void putCrlf(byte[] bytes, int at) {
    PAIRS.set(bytes, at, CRLF);
  }

  /** The lowest set bit marks the first byte below the bound; higher bits mean nothing. */
  private static long bytesBelow(int bound, long word) {
    return (word - bound * EACH_BYTE) & ~word & HIGH_BITS;
  }
}
