package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;

/** memcached's counters, which are unsigned: going up wraps at 2^64, and going down stops at 0. */
final class MemcachedCounter {
  private MemcachedCounter() {}

  /**
   * Changes the found item, and returns its new count.
   *
   * @throws Decimals.NotANumber if it is no counter
   */
  static long change(Keyspace keys, long amount, boolean up) {
    Output value = keys.draft();
    long counter = Decimals.parseUnsigned(value.bytes(), 0, lengthWithoutPadding(value));
    if (up) {
      counter += amount;
    } else {
      counter = Long.compareUnsigned(counter, amount) < 0 ? 0 : counter - amount;
    }
    set(keys, counter);
    keys.counts().add(up ? Count.INCR_HITS : Count.DECR_HITS);
    return counter;
  }

  static void set(Keyspace keys, long counter) {
    Output value = keys.draft();
    value.clear();
    value.writeUnsigned(counter);
    keys.putValue(value);
  }

  /** memcached pads a counter that got shorter with spaces, and such values get copied here. */
  private static int lengthWithoutPadding(Output value) {
    int length = value.size();
    while (length > 0 && value.bytes()[length - 1] == ' ') {
      length--;
    }
    return length;
  }
}
