package dev.ringway.client;

import org.jspecify.annotations.Nullable;

/**
 * Where a cache keeps copies in this process. It is asked before every read, and told of each hit
 * on a server and of each of this cache's writes. No method is called on the I/O thread.
 */
interface NearCopies<K, V> {
  /** Returns the copy, or null to have the key read from its server. */
  default @Nullable Cached<V> get(K key) {
    return null;
  }

  /** A read is about to be sent. Returns a ticket for {@link #readEnded}, or null for no copy. */
  default @Nullable Object readBegins(K key, byte[] serverKey) {
    return null;
  }

  /**
   * The read has ended, or was refused.
   *
   * @param hit what it found, or null
   * @param untilMillis when, on the wall clock, the hit expires or is due for a refresh
   */
  default void readEnded(Object ticket, @Nullable Cached<V> hit, long untilMillis) {}

  /** A write or invalidation has ended, perhaps in failure. Its caller does not know yet. */
  default void changed(byte[] serverKey) {}

  /** Like {@link #changed}, for the whole cache. */
  default void cleared() {}

  static <K, V> NearCopies<K, V> none() {
    return new NearCopies<>() {};
  }
}
