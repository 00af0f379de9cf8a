package dev.ringway.node;

import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedRequest;

/** The ways to store a value, which memcached's text and meta commands share. */
enum WriteMode {
  SET,
  ADD,
  REPLACE,
  APPEND,
  PREPEND;

  /** The mode that the flag M of an {@code ms} names. */
  static WriteMode of(char letter) {
    return switch (letter) {
      case 'E' -> ADD;
      case 'R' -> REPLACE;
      case 'A' -> APPEND;
      case 'P' -> PREPEND;
      default -> SET;
    };
  }

  boolean extendsValue() {
    return this == APPEND || this == PREPEND;
  }

  /** Stores the request's value under the key that the keyspace is on, if this mode allows. */
  Status write(Keyspace keys, boolean found, MemcachedRequest request, int flags, long expiresAt) {
    if (this != SET && found == (this == ADD)) {
      return Status.NOT_STORED;
    }
    byte[] bytes = request.bytes();
    if (extendsValue()) {
      boolean fits =
          keys.extend(bytes, request.valueOffset(), request.valueLength(), this == APPEND);
      return fits ? Status.STORED : Status.NOT_STORED;
    }
    keys.put(bytes, request.valueOffset(), request.valueLength(), flags, expiresAt);
    return Status.STORED;
  }

  /**
   * Like {@link #write}, only over the item with this token. An add ignores the token, and an
   * append or a prepend ignores 0.
   */
  Status writeOver(
      long token,
      Keyspace keys,
      boolean found,
      MemcachedRequest request,
      int flags,
      long expiresAt) {
    boolean wins = found && keys.token() == token;
    if (this == SET || this == REPLACE) {
      keys.counts().add(wins ? Count.CAS_HITS : found ? Count.CAS_BADVAL : Count.CAS_MISSES);
      if (!found) {
        return Status.NOT_FOUND;
      }
    }
    if (found && !wins && this != ADD && !(token == 0 && extendsValue())) {
      return Status.EXISTS;
    }
    return write(keys, found, request, flags, expiresAt);
  }
}
