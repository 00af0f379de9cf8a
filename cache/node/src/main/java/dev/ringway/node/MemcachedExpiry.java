package dev.ringway.node;

import dev.ringway.protocol.Memcached;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.MetaFlags;
import dev.ringway.store.Store;

/** How memcached's commands state an expiry. */
final class MemcachedExpiry {
  private static final long LONG_AGO = -1;
  private static final long NONE = -1;

  private MemcachedExpiry() {}

  /** The Unix milliseconds that a request's expiry stands for, or {@link Store#NEVER}. */
  static long read(long seconds, long now) {
    if (seconds <= 0) {
      return seconds == 0 ? Store.NEVER : LONG_AGO;
    }
    return seconds <= Memcached.LONGEST_RELATIVE_SECONDS
        ? now + seconds * 1000
        : Math.min(seconds, Long.MAX_VALUE / 1000) * 1000;
  }

  /**
   * The expiry of the found item when a meta command comes to this flag. Flags act in their order,
   * so {@code t} shows a new expiry only after {@code T}.
   */
  static long before(char flag, MemcachedRequest request, Keyspace keys, boolean isNew) {
    MetaFlags meta = request.meta();
    long expiresAt = keys.expiresAt();
    for (int at = request.firstFlag(); at < request.arguments(); at++) {
      char letter = request.letter(at);
      if (letter == flag) {
        break;
      }
      if (letter == 'T' || (letter == 'N' && isNew)) {
        expiresAt = read(letter == 'T' ? meta.expiry() : meta.firstExpiry(), keys.now());
      }
    }
    return expiresAt;
  }

  /** The expiry that a meta command leaves, if it has {@code T} or has created its item. */
  static long after(MemcachedRequest request, Keyspace keys, boolean isNew) {
    MetaFlags meta = request.meta();
    return isNew && meta.has('T')
        ? before(' ', request, keys, isNew)
        : read(isNew ? meta.firstExpiry() : meta.expiry(), keys.now());
  }

  /** Rounded up, since 0 for a live item would mean "never" if it were sent back. */
  static long secondsLeft(long expiresAt, long now) {
    return expiresAt == Store.NEVER ? NONE : Math.max(0, -Math.floorDiv(now - expiresAt, 1000));
  }

  static long unixSeconds(long expiresAt) {
    return expiresAt == Store.NEVER ? NONE : expiresAt / 1000;
  }
}
