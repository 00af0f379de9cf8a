package dev.ringway.spring;

import dev.ringway.client.RingwayClient;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** Makes a cache of any name when it is first asked for, with the settings for that name. */
public final class RingwayCacheManager implements CacheManager {
  static final int MAX_CACHES = 10_000;

  private final RingwayClient client;
  private final RingwayProperties properties;
  private final ValueJson json;
  private final Map<String, RingwayCache> caches = new ConcurrentHashMap<>();
  private final List<Consumer<Shelf>> watchers = new ArrayList<>();

  RingwayCacheManager(RingwayClient client, RingwayProperties properties, ValueJson json) {
    this.client = client;
    this.properties = properties;
    this.json = json;
    // A wrong default is to stop the start, and not the first call.
    new CacheSetup("defaults", null, properties.defaults()).builder(client);
    properties.caches().keySet().forEach(this::create);
  }

  @Override
  public Cache getCache(String name) {
    Cache cache = caches.get(name);
    return cache != null ? cache : create(name);
  }

  @Override
  public Collection<String> getCacheNames() {
    return Set.copyOf(caches.keySet());
  }

  private synchronized Cache create(String name) {
    RingwayCache cache = caches.get(name);
    if (cache != null) {
      return cache;
    } else if (caches.size() >= MAX_CACHES) {
      throw new IllegalStateException(
          "there are %d caches already; put what varies into the key, and not into the cache's name"
              .formatted(MAX_CACHES));
    }
    Shelf shelf =
        new CacheSetup(name, properties.caches().get(name), properties.defaults())
            .build(client, json);
    cache = new RingwayCache(shelf, json.typeOf(Object.class));
    caches.put(name, cache);
    watchers.forEach(watcher -> watcher.accept(shelf));
    return cache;
  }

  /** Shows the watcher each cache, now and as it is made. */
  synchronized void watch(Consumer<Shelf> watcher) {
    watchers.add(watcher);
    caches.values().forEach(cache -> watcher.accept(cache.shelf));
  }
}
