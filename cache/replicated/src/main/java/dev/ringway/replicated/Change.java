package dev.ringway.replicated;

import org.jspecify.annotations.Nullable;

/**
 * What a caller asks for.
 *
 * @param expected the latest write of the entry that is to be replaced
 */
@SuppressWarnings("ArrayRecordComponent")
record Change(Kind kind, String key, byte[] value, long lifeMillis, @Nullable Stamp expected) {
  private static final byte[] NO_VALUE = {};

  enum Kind {
    PUT,
    ADD,
    REPLACE,
    TOUCH,
    REMOVE
  }

  static Change put(String key, byte[] value, long lifeMillis) {
    return new Change(Kind.PUT, key, value, lifeMillis, null);
  }

  static Change add(String key, byte[] value, long lifeMillis) {
    return new Change(Kind.ADD, key, value, lifeMillis, null);
  }

  static Change replace(Entry expected, byte[] value, long lifeMillis) {
    return new Change(Kind.REPLACE, expected.key(), value, lifeMillis, expected.updated());
  }

  static Change touch(String key) {
    return new Change(Kind.TOUCH, key, NO_VALUE, 0, null);
  }

  static Change remove(String key) {
    return new Change(Kind.REMOVE, key, NO_VALUE, 0, null);
  }
}
