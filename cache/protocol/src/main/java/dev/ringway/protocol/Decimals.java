package dev.ringway.protocol;

/** Whole numbers as ASCII digits, read and written in place. */
public final class Decimals {
  /** Thrown for every bad number. It has no stack trace, so refusing one costs nothing. */
  public static final class NotANumber extends RuntimeException {
    private static final long serialVersionUID = 1;

    private NotANumber() {
      super(null, null, false, false);
    }
  }

  private static final int MAX_DIGITS = 20;
  private static final long LARGEST_TENTH = Long.divideUnsigned(-1, 10);

  private Decimals() {}

  /** Reads 0 to 2^64 - 1. Leading zeros are fine. */
  public static long parseUnsigned(byte[] bytes, int offset, int length) {
    if (length == 0 || length > MAX_DIGITS) {
      throw new NotANumber();
    }
    long number = 0;
    for (int at = offset; at < offset + length; at++) {
      int digit = bytes[at] - '0';
      long next = number * 10 + digit;
      boolean overflows =
          length == MAX_DIGITS
              && (Long.compareUnsigned(number, LARGEST_TENTH) > 0
                  || Long.compareUnsigned(next, number) < 0);
      if (digit < 0 || digit > 9 || overflows) {
        throw new NotANumber();
      }
      number = next;
    }
    return number;
  }

  /** Reads any {@code long}. Leading zeros are fine. */
  public static long parseSigned(byte[] bytes, int offset, int length) {
    boolean negative = length > 0 && bytes[offset] == '-';
    int signs = negative ? 1 : 0;
    long magnitude = parseUnsigned(bytes, offset + signs, length - signs);
    if (magnitude < 0 && !(negative && magnitude == Long.MIN_VALUE)) {
      throw new NotANumber();
    }
    return negative ? -magnitude : magnitude;
  }

  /** Reads a {@code long} as Redis does: only in the one form in which it would print. */
  public static long parseCanonical(byte[] bytes, int offset, int length) {
    long number = parseSigned(bytes, offset, length);
    if (length > 1 && bytes[bytes[offset] == '-' ? offset + 1 : offset] == '0') {
      throw new NotANumber();
    }
    return number;
  }

  static int digitsOf(long nonNegative) {
    int digits = 1;
    for (long bound = 10; digits < 19 && nonNegative >= bound; bound *= 10) {
      digits++;
    }
    return digits;
  }

  static void put(long nonNegative, byte[] target, int offset, int digits) {
    long rest = nonNegative;
    for (int at = offset + digits - 1; at >= offset; at--) {
      long tens = rest / 10;
      target[at] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    }
  }
}
