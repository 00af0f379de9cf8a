package dev.ringway.client;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one near cache.
 *
 * <ul>
 *   <li>A hit takes no lock, and finds the bare value: a wrapper would cost it a second wait for
 *       memory. Only a value that expires within {@link NearTrust#LOOK_AHEAD} is wrapped, in an
 *       {@link Expiring}.
 *   <li>A read reserves its key before it is sent, and its reply may fill only a place that is
 *       still reserved. So whatever invalidates a key also keeps out the reply that is on its way.
 * </ul>
 */
final class NearShelf<K, V> {
  private static final Cached<?> ABSENT = new Cached<>(null);

  /** A known absence has no value that could be held bare. */
  private static final Expiring LASTING_ABSENCE = new Expiring(ABSENT, Long.MAX_VALUE);

  private final com.github.benmanes.caffeine.cache.Cache<K, Object> values;
  private final Queue<K> evicted = new ConcurrentLinkedQueue<>();

  // Under this shelf's lock.
  private final Map<String, Place<K>> byServerKey = new HashMap<>();
  private final Map<K, Place<K>> filled = new HashMap<>();
  private final NavigableSet<Place<K>> unwrapped =
      new TreeSet<>(
          Comparator.<Place<K>>comparingLong(place -> place.until)
              .thenComparing(place -> place.serverKey));

  /** A key that has a copy, or is reserved for one. */
  static final class Place<K> {
    private final K key;
    private final String serverKey;

    /** When the copy expires, by {@link NearTrust#now}; 0 while there is none. */
    private long until;

    private Place(K key, String serverKey) {
      this.key = key;
      this.serverKey = serverKey;
    }
  }

  private record Expiring(Cached<?> hit, long until) {}

  NearShelf(int maxEntries) {
    // The listener must not wait for the lock, whose holder may be waiting for the eviction.
    values =
        Caffeine.newBuilder()
            .maximumSize(maxEntries)
            .<K, Object>evictionListener((key, value, cause) -> evicted.add(key))
            .build();
  }

  /** Returns null unless the key has a value that is not about to expire. */
  @SuppressWarnings("unchecked") // all else that is held is a value
  @Nullable V lastingValue(K key) {
    Object held = values.getIfPresent(key);
    return held instanceof Expiring ? null : (V) held;
  }

  @SuppressWarnings("unchecked") // all else that is held is a value
  @Nullable Cached<V> get(K key) {
    Object held = values.getIfPresent(key);
    if (held instanceof Expiring copy) {
      return copy.until == Long.MAX_VALUE || NearTrust.now() < copy.until
          ? (Cached<V>) copy.hit
          : null;
    }
    return held == null ? null : new Cached<>((V) held);
  }

  /**
   * Returns null while another read has the key reserved. If the later one won, a key that is read
   * without pause would never get a copy.
   */
  synchronized @Nullable Place<K> reserve(K key, String serverKey) {
    forgetEvicted();
    Place<K> other = byServerKey.get(serverKey);
    if (other != null && other.until == 0) {
      return null;
    }
    remove(other);
    Place<K> place = new Place<>(key, serverKey);
    byServerKey.put(serverKey, place);
    return place;
  }

  synchronized void fill(Place<K> place, Cached<V> hit, long until) {
    if (byServerKey.get(place.serverKey) != place) {
      return;
    }
    remove(filled.get(place.key));
    place.until = until;
    filled.put(place.key, place);
    if (until > NearTrust.now() + NearTrust.LOOK_AHEAD.toNanos()) {
      unwrapped.add(place);
      V value = hit.value();
      values.put(place.key, value == null ? LASTING_ABSENCE : value);
    } else {
      values.put(place.key, new Expiring(hit, until));
    }
  }

  /** Makes hits check the clock for each copy that expires by this time. */
  synchronized void wrapExpiring(long time) {
    forgetEvicted();
    while (!unwrapped.isEmpty() && unwrapped.first().until <= time) {
      Place<K> place = unwrapped.first();
      unwrapped.remove(place);
      values
          .asMap()
          .computeIfPresent(
              place.key,
              (key, held) ->
                  new Expiring(
                      held instanceof Expiring ? ABSENT : new Cached<>(held), place.until));
    }
  }

  synchronized void invalidate(String serverKey) {
    remove(byServerKey.get(serverKey));
  }

  /** Gives up a reservation or a copy, unless that is gone already. */
  synchronized void remove(@Nullable Place<K> place) {
    if (place != null && byServerKey.remove(place.serverKey, place) && place.until != 0) {
      filled.remove(place.key);
      unwrapped.remove(place);
      values.invalidate(place.key);
    }
  }

  /** Returns the size of the largest of its maps. */
  synchronized long size() {
    values.cleanUp();
    forgetEvicted();
    return Math.max(
        Math.max(values.estimatedSize(), byServerKey.size()),
        Math.max(filled.size(), unwrapped.size()));
  }

  private void forgetEvicted() {
    for (K key = evicted.poll(); key != null; key = evicted.poll()) {
      remove(filled.get(key));
    }
  }
}
