package dev.ringway.client;

import org.jspecify.annotations.Nullable;

/**
 * Where a cache keeps copies in this process. It is asked before every read, and told of each hit
 * on a server and of each of this cache's writes. No method is called on the I/O thread.
 */
interface NearCopies<K, V> {
  /** A quicker {@link #get} for the common hit. Null says nothing. */
  default @Nullable V lastingValue(K key) {
    return null;
  }

  /** Returns the copy, or null to have the key read from its server. */
  default @Nullable Cached<V> get(K key) {
    return null;
  }

  /** A read is about to be sent. Returns a ticket to give back, or null for no copy. */
  default @Nullable Object readBegins(K key, byte[] serverKey) {
    return null;
  }

  /**
   * The read has ended in a hit.
   *
   * @param generationKey the server key whose removal would invalidate the hit too
   * @param untilMillis when, on the wall clock, the hit expires or is due for a refresh
   */
  default void readFound(Object ticket, Cached<V> hit, byte[] generationKey, long untilMillis) {}

  /** The read has missed or failed, or was refused. */
  default void readFoundNothing(Object ticket) {}

  /** A write or invalidation has ended, perhaps in failure. Its caller does not know yet. */
  void changed(byte[] serverKey);

  /** Like {@link #changed}, for the whole cache. */
  void cleared();
}
