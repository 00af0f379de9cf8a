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

  /** Stores the request's value under the key that the keyspace is on, if this mode allows. */
  Status write(Keyspace keys, boolean found, MemcachedRequest request, int flags, long expiresAt) {
    if (this != SET && found == (this == ADD)) {
      return Status.NOT_STORED;
    }
    byte[] bytes = request.bytes();
    if (this == APPEND || this == PREPEND) {
      boolean fits =
          keys.extend(bytes, request.valueOffset(), request.valueLength(), this == APPEND);
      return fits ? Status.STORED : Status.NOT_STORED;
    }
    keys.put(bytes, request.valueOffset(), request.valueLength(), flags, expiresAt);
    return Status.STORED;
  }

  /** Like {@link #write}, only over the item with this token. An add ignores the token. */
  Status writeOver(
      long token,
      Keyspace keys,
      boolean found,
      MemcachedRequest request,
      int flags,
      long expiresAt) {
    if (found && this != ADD && keys.token() != token) {
      return Status.EXISTS;
    }
    if (!found && (this == SET || this == REPLACE)) {
      return Status.NOT_FOUND;
    }
    return write(keys, found, request, flags, expiresAt);
  }
}
