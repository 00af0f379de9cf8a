package dev.ringway.protocol;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The packets of memcached's binary protocol. A header is followed by extras, key and value:
 *
 * <pre>
 * magic 1 | opcode 1 | key length 2 | extras length 1 | 0 | a reply's status 2
 *         | length of all that follows the header 4 | opaque 4 | CAS token 8
 * </pre>
 */
final class Binary {
  static final byte REQUEST_MAGIC = (byte) 0x80;
  static final int HEADER_BYTES = 24;
  static final int OPCODE_AT = 1;
  static final int EXTRAS_LENGTH_AT = 4;
  static final int BODY_LENGTH_AT = 8;
  static final int OPAQUE_AT = 12;
  static final int TOKEN_AT = 16;

  private static final int REPLY_MAGIC = 0x81;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Binary() {}

  static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  static long unsignedIntAt(byte[] bytes, int at) {
    return Integer.toUnsignedLong(intAt(bytes, at));
  }

  static long longAt(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static int keyLength(byte[] bytes, int header) {
    return intAt(bytes, header) & 0xffff;
  }

  static void writeInt(int number, Output out) {
    int at = out.reserve(Integer.BYTES);
    INTS.set(out.bytes(), at, number);
  }

  static void writeLong(long number, Output out) {
    int at = out.reserve(Long.BYTES);
    LONGS.set(out.bytes(), at, number);
  }

  static void writeReplyHeader(
      byte opcode, int opaque, int status, long token, int extras, int key, int value, Output out) {
    int at = out.reserve(HEADER_BYTES);
    byte[] bytes = out.bytes();
    INTS.set(bytes, at, REPLY_MAGIC << 24 | (opcode & 0xff) << 16 | key);
    INTS.set(bytes, at + EXTRAS_LENGTH_AT, extras << 24 | status);
    INTS.set(bytes, at + BODY_LENGTH_AT, extras + key + value);
    INTS.set(bytes, at + OPAQUE_AT, opaque);
    LONGS.set(bytes, at + TOKEN_AT, token);
  }
}
