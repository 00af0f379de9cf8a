package dev.ringway.client;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one call knows of the keys that it lacked: answers, failures and stale values. */
final class Answers<K, V> {
  private final CacheParts<K, V> parts;
  private final Set<K> keys = new LinkedHashSet<>();
  private final Map<K, Cached<V>> found = new ConcurrentHashMap<>();
  private final Map<K, Entry> stale = new ConcurrentHashMap<>();
  private final Map<K, Throwable> failures = new ConcurrentHashMap<>();

  Answers(CacheParts<K, V> parts) {
    this.parts = parts;
  }

  /** Takes the call's first read of a key. Returns false if the call names it twice. */
  boolean expect(K key, @Nullable Cached<V> hit) {
    if (hit != null) {
      found.put(key, hit);
    }
    return keys.add(key);
  }

  /** Returns whether the key had an answer already. */
  boolean found(K key, Cached<V> answer) {
    return found.put(key, answer) != null;
  }

  void failed(K key, Throwable failure) {
    failures.put(key, failure);
  }

  /** Takes what the latest read of a missing key found. */
  void saw(K key, @Nullable Entry entry, long now) {
    if (entry != null && parts.values().isWorthKeeping(entry, now)) {
      stale.put(key, entry);
    } else {
      stale.remove(key);
    }
  }

  boolean hasFailed(K key) {
    return failures.containsKey(key);
  }

  /** A stale value is read again before it stands in, since it may be invalidated by now. */
  boolean needsAnotherRead(K key) {
    return !found.containsKey(key) && (!hasFailed(key) || stale.containsKey(key));
  }

  /**
   * Returns an answer for every key, or throws why one has none.
   *
   * @param ofAll why the whole call failed; null if it did not, or only ran out of time
   */
  Map<K, Cached<V>> all(@Nullable Throwable ofAll) {
    for (K key : keys) {
      if (!found.containsKey(key)) {
        found.putIfAbsent(key, staleOrThrow(key, failures.getOrDefault(key, ofAll)));
      }
    }
    return found;
  }

  private Cached<V> staleOrThrow(K key, @Nullable Throwable failure) {
    Entry entry = stale.get(key);
    Cached<V> old = entry == null ? null : parts.values().decode(entry);
    if (old == null) {
      throw failure != null ? Futures.unchecked(failure) : parts.timedOut();
    }
    parts.tally().staleServed.increment();
    return old;
  }
}
