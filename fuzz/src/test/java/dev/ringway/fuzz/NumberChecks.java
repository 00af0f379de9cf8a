package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;

import dev.ringway.protocol.Decimals;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** Numbers that are read in place, against {@link BigInteger}. */
final class NumberChecks {
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,20}");

  private NumberChecks() {}

  static void decimals(byte[] input) {
    String text = text(input);
    BigInteger number = NUMBER.matcher(text).matches() ? new BigInteger(text) : null;
    boolean isSigned = number != null && number.bitLength() < Long.SIZE;
    boolean isUnsigned = number != null && input[0] != '-' && number.bitLength() <= Long.SIZE;
    boolean isCanonical = isSigned && number.toString().equals(text);
    expect(isSigned, number, () -> Decimals.parseSigned(input, 0, input.length));
    expect(isUnsigned, number, () -> Decimals.parseUnsigned(input, 0, input.length));
    expect(isCanonical, number, () -> Decimals.parseCanonical(input, 0, input.length));
  }

  private static void expect(boolean isValid, BigInteger number, LongSupplier parser) {
    Long parsed;
    try {
      parsed = parser.getAsLong();
    } catch (Decimals.NotANumber refused) {
      parsed = null;
    }
    requireSame(isValid ? number.longValue() : null, parsed, "a number is read as it is written");
  }
}
