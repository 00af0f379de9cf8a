package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.math.BigDecimal;

/** RESP's counters: values that are numbers in text. A missing one is 0. */
final class RespCounters {
  private final Keyspace keys;
  private final Output out;

  RespCounters(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void add(long amount) {
    boolean found = keys.find(0, ValueType.STRING);
    Output value = keys.draft();
    long counter = found ? Decimals.parseCanonical(value.bytes(), 0, value.size()) : 0;
    counter = RespNumbers.add(counter, amount);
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
    boolean found = keys.find(0, ValueType.STRING);
    BigDecimal sum = RespNumbers.decimal(request, 2);
    Output value = keys.draft();
    if (found) {
      sum = sum.add(RespNumbers.decimal(value.bytes(), 0, value.size(), RespNumbers.NOT_A_FLOAT));
    }
    value.clear();
    value.write(RespNumbers.print(sum));
    if (value.size() > keys.maxValueBytes()) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
    Resp.bulk(out, value.bytes(), 0, value.size());
    keys.putValue(value);
  }
}
