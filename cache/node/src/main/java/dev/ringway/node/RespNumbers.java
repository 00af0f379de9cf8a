package dev.ringway.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.RespRequest;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The arithmetic of RESP's counters, in strings and in hashes. */
final class RespNumbers {
  static final String NOT_A_FLOAT = "-ERR value is not a valid float";

  /** Redis prints this many decimal places. */
  private static final int PLACES = 17;

  /** About the range of Redis's numbers. It also bounds the work on something like 1e999999999. */
  private static final int MAX_DIGITS = 4932;

  private RespNumbers() {}

  static long add(long counter, long amount) {
    try {
      return Math.addExact(counter, amount);
    } catch (ArithmeticException overflow) {
      throw new RespError("-ERR increment or decrement would overflow");
    }
  }

  static String print(BigDecimal number) {
    return number.setScale(PLACES, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString();
  }

  static BigDecimal decimal(RespRequest request, int argument) {
    return decimal(
        request.bytes(), request.offset(argument), request.length(argument), NOT_A_FLOAT);
  }

  static BigDecimal decimal(byte[] bytes, int offset, int length, String errorLine) {
    try {
      if (length <= MAX_DIGITS) {
        BigDecimal number = new BigDecimal(new String(bytes, offset, length, US_ASCII));
        if (Math.abs((long) number.scale()) <= MAX_DIGITS) {
          return number;
        }
      }
    } catch (NumberFormatException malformed) {
      // Refused below, like a number out of range.
    }
    throw new RespError(errorLine);
  }
}
