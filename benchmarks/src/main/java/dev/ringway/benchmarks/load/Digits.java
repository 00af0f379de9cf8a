package dev.ringway.benchmarks.load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Item numbers as twelve decimal digits. */
final class Digits {
  static final int BYTES = 12;

  private static final VarHandle FOUR_BYTES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final int FOUR_ZEROS = 0x30303030;

  private Digits() {}

  static void write(byte[] bytes, int at, int number) {
    writeFour(bytes, at, number / 100_000_000);
    writeFour(bytes, at + 4, number / 10_000 % 10_000);
    writeFour(bytes, at + 8, number % 10_000);
  }

  /** Returns the number, or -1 if the bytes are not what {@link #write} makes of any. */
  static int read(byte[] bytes, int at) {
    long number = 0;
    for (int i = at; i < at + BYTES; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = number * 10 + digit;
    }
    return number <= Integer.MAX_VALUE ? (int) number : -1;
  }

  private static void writeFour(byte[] bytes, int at, int four) {
    int digits = (four / 1000) << 24 | (four / 100 % 10) << 16 | (four / 10 % 10) << 8 | four % 10;
    FOUR_BYTES.set(bytes, at, digits | FOUR_ZEROS);
  }
}
