package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.pool.Pool;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's near caches, by the prefix of their keys on the servers. Its own writes and the
 * servers' announcements both come through here. Any thread may use it.
 */
final class NearCaches {
  static final int MAX_CACHES = 1024;

  private final Pool pool;
  private final NearTrust trust = new NearTrust();
  private final Map<String, List<NearCache<?, ?>>> byPrefix = new ConcurrentHashMap<>();
  private @Nullable NearWatch watch;
  private int count;
  private boolean isClosed;

  /** Reports a cache's writes. One that keeps no copies may share its name with one that does. */
  static class Writing<K, V> implements NearCopies<K, V> {
    private final NearCaches all;
    private final String prefix;

    Writing(NearCaches all, String prefix) {
      this.all = all;
      this.prefix = prefix;
    }

    @Override
    public final void changed(byte[] serverKey) {
      if (all.byPrefix.containsKey(prefix)) {
        all.changed(new String(serverKey, US_ASCII));
      }
    }

    @Override
    public final void cleared() {
      all.of(prefix).forEach(NearCache::dropAll);
    }
  }

  NearCaches(Pool pool) {
    this.pool = pool;
  }

  /** The first one that has settings starts the thread and the links that all of them share. */
  synchronized <K, V> NearCopies<K, V> open(String name, NearCache.@Nullable Settings settings) {
    String prefix = ServerKeys.ofCache(name).prefix();
    if (settings == null || isClosed) {
      return new Writing<>(this, prefix);
    }
    if (count == MAX_CACHES) {
      throw new IllegalStateException(
          "this client has %d near caches already; build each cache once, and keep it"
              .formatted(MAX_CACHES));
    }
    count++;
    NearCache<K, V> cache = new NearCache<>(this, prefix, settings, trust);
    byPrefix.computeIfAbsent(prefix, first -> new CopyOnWriteArrayList<>()).add(cache);
    if (watch == null) {
      watch = NearWatch.start(pool, this, trust);
    }
    watch.cacheOpened();
    return cache;
  }

  Collection<String> prefixes() {
    return byPrefix.keySet();
  }

  List<NearCache<?, ?>> of(String prefix) {
    return byPrefix.getOrDefault(prefix, List.of());
  }

  void changed(String serverKey) {
    String prefix = ServerKeys.prefixOf(serverKey);
    for (NearCache<?, ?> cache : of(prefix)) {
      if (ServerKeys.isGeneration(serverKey, prefix)) {
        cache.dropAll();
      } else {
        cache.drop(serverKey);
      }
    }
  }

  void dropAll() {
    forEach(NearCache::dropAll);
  }

  void forEach(Consumer<NearCache<?, ?>> action) {
    byPrefix.values().forEach(caches -> caches.forEach(action));
  }

  synchronized void close() {
    isClosed = true;
    if (watch != null) {
      watch.close();
    }
  }
}
