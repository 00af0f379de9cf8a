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
 * @param isBulk whether the query takes more than one key
 * @param outer the loader or writer of the same cache that waits for it
 */
record Source<K, V>(
    Query<K, V> query, boolean isBulk, Executor where, LoadGate.@Nullable Job outer) {
  interface Query<K, V> {
    CompletableFuture<Map<K, @Nullable V>> run(Set<K> keys) throws Exception;
  }

  static <K, V> Source<K, V> ofOne(Loader<K, V> loader, Executor where) {
    return new Source<>(
        keys -> {
          K key = keys.iterator().next();
          return completedFuture(Collections.singletonMap(key, loader.load(key)));
        },
        /* isBulk= */ false,
        where,
        null);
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
        /* isBulk= */ false,
        where,
        null);
  }

  /** Uses {@link Loader#loadAll} if the loader has one of its own. */
  static <K, V> Source<K, V> ofMany(Loader<K, V> loader, Executor where) {
    if (!overridesLoadAll(loader)) {
      return ofOne(loader, where);
    }
    return new Source<>(
        keys -> completedFuture(requireNonNull(loader.loadAll(keys), "loadAll returned null")),
        /* isBulk= */ true,
        where,
        null);
  }

  private static boolean overridesLoadAll(Loader<?, ?> loader) {
    try {
      return loader.getClass().getMethod("loadAll", Set.class).getDeclaringClass() != Loader.class;
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError("a loader has no loadAll", impossible);
    }
  }

  Source<K, V> within(LoadGate.@Nullable Job job) {
    return new Source<>(query, isBulk, where, job);
  }
}
