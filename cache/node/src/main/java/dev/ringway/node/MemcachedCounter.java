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
    long counter = read(value.bytes(), value.size());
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

  /** Reads as leniently as memcached, which pads a counter that got shorter with spaces. */
  private static long read(byte[] value, int length) {
    int from = 0;
    while (from < length && isSpace(value[from])) {
      from++;
    }
    from += from < length && value[from] == '+' ? 1 : 0;
    int to = from;
    while (to < length && !isSpace(value[to])) {
      to++;
    }
    while (to - from > 1 && value[from] == '0') {
      from++;
    }
    return Decimals.parseUnsigned(value, from, to - from);
  }

  private static boolean isSpace(byte letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
  }
}
