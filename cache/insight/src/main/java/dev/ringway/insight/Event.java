package dev.ringway.insight;

/**
 * An entry of the log, but for its key, in 64 bits. Each field holds its largest value in place of
 * a larger one. From the lowest bit up:
 *
 * <pre>
 * access 3 | second within the block 6 | key bytes 10 | seconds to live 17 | value bytes 28
 * </pre>
 */
final class Event {
  static final int SECONDS = 60;

  private static final Access[] ACCESSES = Access.values();
  private static final int SECOND = 3;
  private static final int KEY = 9;
  private static final int TTL = 19;
  private static final int VALUE = 36;

  private Event() {}

  @SuppressWarnings("EnumOrdinal")
  static long of(Access access, int second, int keyBytes, long ttlSeconds, int valueBytes) {
    return access.ordinal()
        | field(second, SECOND, KEY)
        | field(keyBytes, KEY, TTL)
        | field(ttlSeconds, TTL, VALUE)
        | field(valueBytes, VALUE, Long.SIZE);
  }

  static Access access(long event) {
    return ACCESSES[read(event, 0, SECOND)];
  }

  static int second(long event) {
    return read(event, SECOND, KEY);
  }

  static int keyBytes(long event) {
    return read(event, KEY, TTL);
  }

  /** 0 for no expiry. */
  static int ttlSeconds(long event) {
    return read(event, TTL, VALUE);
  }

  static int valueBytes(long event) {
    return read(event, VALUE, Long.SIZE);
  }

  private static long field(long value, int from, int to) {
    return Math.min(value, (1L << (to - from)) - 1) << from;
  }

  private static int read(long event, int from, int to) {
    return (int) (event >>> from & ((1L << (to - from)) - 1));
  }
}
