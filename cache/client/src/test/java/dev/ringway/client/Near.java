package dev.ringway.client;

import static dev.ringway.client.Rig.soon;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Finds out from outside whether a cache serves a key from its near copy. */
final class Near {
  private Near() {}

  /** Reads the key, and does not wait for a server. */
  static <K> boolean isCopied(Cache<K, ?> cache, K key) {
    long before = cache.stats().nearHits();
    var unused = cache.lookupAsync(key);
    return cache.stats().nearHits() > before;
  }

  static <K, V> void awaitCopy(Cache<K, V> cache, K key, V value) {
    soon()
        .until(
            () -> {
              cache.lookup(key);
              long before = cache.stats().nearHits();
              return Objects.equals(cache.getIfPresent(key), value)
                  && cache.stats().nearHits() > before;
            });
  }

  /** Repeats a read until this {@code nanoTime}, and says whether it ever gave true. */
  static boolean readsUntil(long endNanos, BooleanSupplier read) {
    AtomicBoolean wasTrue = new AtomicBoolean();
    soon()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              wasTrue.compareAndSet(false, read.getAsBoolean());
              return System.nanoTime() - endNanos > 0;
            });
    return wasTrue.get();
  }
}
