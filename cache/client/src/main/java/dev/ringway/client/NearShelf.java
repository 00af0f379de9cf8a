package dev.ringway.client;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one near cache, by the caller's key for hits and by the server's for invalidations.
 *
 * <p>A read reserves its copy in the index before it is sent, and its reply may fill only a copy
 * that is still there. A copy is filled and retired under the index's lock for its key, so whatever
 * invalidates a key also keeps out the reply that is on its way.
 */
final class NearShelf<K, V> {
  private final com.github.benmanes.caffeine.cache.Cache<K, Copy<K, V>> byKey;
  private final Map<String, Copy<K, V>> byServerKey = new ConcurrentHashMap<>();

  static final class Copy<K, V> {
    private static final long RETIRED = 0;
    private static final long RESERVED = -1;

    final K key;
    final String serverKey;

    @Nullable Cached<V> hit;

    /** When it expires, by {@link NearTrust#now}. Writing it publishes the hit. */
    volatile long until = RESERVED;

    private Copy(K key, String serverKey) {
      this.key = key;
      this.serverKey = serverKey;
    }
  }

  NearShelf(int maxEntries) {
    byKey =
        Caffeine.newBuilder()
            .maximumSize(maxEntries)
            .<K, Copy<K, V>>evictionListener((key, copy, cause) -> retire(copy))
            .build();
  }

  /** Returns the key's copy, which may have expired. */
  @Nullable Copy<K, V> get(K key) {
    return byKey.getIfPresent(key);
  }

  boolean holds(Copy<K, V> copy) {
    return byServerKey.get(copy.serverKey) == copy;
  }

  /**
   * Returns null while another read has the key reserved. If the later one won, a key that is read
   * without pause would never get a copy.
   */
  @Nullable Copy<K, V> reserve(K key, String serverKey) {
    Copy<K, V> own = new Copy<>(key, serverKey);
    Copy<K, V> other = byServerKey.putIfAbsent(serverKey, own);
    if (other != null && other.until != Copy.RESERVED) {
      remove(other);
      other = byServerKey.putIfAbsent(serverKey, own);
    }
    return other == null ? own : null;
  }

  void fill(Copy<K, V> copy, Cached<V> hit, long until) {
    copy.hit = hit;
    byServerKey.computeIfPresent(
        copy.serverKey,
        (same, held) -> {
          if (held == copy) {
            copy.until = until;
          }
          return held;
        });
    if (copy.until != Copy.RETIRED) {
      retire(byKey.asMap().put(copy.key, copy));
      // An invalidation may have come before there was anything for it to take out.
      if (copy.until == Copy.RETIRED) {
        remove(copy);
      }
    }
  }

  void invalidate(String serverKey) {
    Copy<K, V> copy = byServerKey.get(serverKey);
    if (copy != null) {
      remove(copy);
    }
  }

  void remove(Copy<K, V> copy) {
    retire(copy);
    byKey.asMap().remove(copy.key, copy);
  }

  /** Returns how many keys have a copy or a reservation. */
  int size() {
    byKey.cleanUp();
    return byServerKey.size();
  }

  private void retire(@Nullable Copy<K, V> copy) {
    if (copy != null) {
      byServerKey.compute(
          copy.serverKey,
          (same, held) -> {
            copy.until = Copy.RETIRED;
            return held == copy ? null : held;
          });
    }
  }
}
