package dev.ringway.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** RESP's counters: values that are numbers in text. A missing one is 0. */
final class RespCounters {
  /** Redis prints this many decimal places. */
  private static final int PLACES = 17;

  /** About the range of Redis's numbers. It also bounds the work on something like 1e999999999. */
  private static final int MAX_DIGITS = 4932;

  private final Keyspace keys;
  private final Output out;

  RespCounters(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void add(long amount) {
    boolean found = keys.find(0);
    Output value = keys.draft();
    long counter = found ? Decimals.parseCanonical(value.bytes(), 0, value.size()) : 0;
    try {
      counter = Math.addExact(counter, amount);
    } catch (ArithmeticException overflow) {
      throw new RespError("-ERR increment or decrement would overflow");
    }
    value.clear();
    value.writeDecimal(counter);
    keys.putValue(value);
    Resp.integer(out, counter);
  }

  void subtract(long amount) {
    if (amount == Long.MIN_VALUE) {
      throw new RespError("-ERR decrement would overflow");
    }
    add(-amount);
  }

  void addDecimal(RespRequest request) {
    BigDecimal amount = parse(request.bytes(), request.offset(2), request.length(2));
    boolean found = keys.find(0);
    Output value = keys.draft();
    BigDecimal sum = found ? amount.add(parse(value.bytes(), 0, value.size())) : amount;
    value.clear();
    value.write(sum.setScale(PLACES, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString());
    if (value.size() > keys.maxValueBytes()) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
    Resp.bulk(out, value.bytes(), 0, value.size());
    keys.putValue(value);
  }

  private static BigDecimal parse(byte[] bytes, int offset, int length) {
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
    throw new RespError("-ERR value is not a valid float");
  }
}
