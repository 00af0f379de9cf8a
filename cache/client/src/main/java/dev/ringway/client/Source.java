package dev.ringway.client;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A loader, and where it runs.
 *
 * @param query yields the values of those keys that have one
 */
record Source<K, V>(Query<K, V> query, Executor where) {
  interface Query<K, V> {
    CompletableFuture<Map<K, @Nullable V>> run(Set<K> keys) throws Exception;
  }

  static <K, V> Source<K, V> ofOne(Loader<K, V> loader, Executor where) {
    return new Source<>(
        keys -> {
          K key = keys.iterator().next();
          return completedFuture(Collections.singletonMap(key, loader.load(key)));
        },
        where);
  }

  static <K, V> Source<K, V> ofOneAsync(AsyncLoader<K, V> loader, Executor where) {
    return new Source<>(
        keys -> {
          K key = keys.iterator().next();
          return loader
              .load(key)
              .<Map<K, @Nullable V>>thenApply(value -> Collections.singletonMap(key, value))
              .toCompletableFuture();
        },
        where);
  }

  static <K, V> Source<K, V> ofMany(Loader<K, V> loader, Executor where) {
    return new Source<>(
        keys -> completedFuture(requireNonNull(loader.loadAll(keys), "loadAll returned null")),
        where);
  }
}
