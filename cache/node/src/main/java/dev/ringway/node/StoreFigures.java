package dev.ringway.node;

import dev.ringway.store.Databases;
import dev.ringway.store.Eviction;
import dev.ringway.store.Listing;
import dev.ringway.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;

/** What only one of the protocols says about a store. */
final class StoreFigures {
  private static final int SAMPLED_KEYS = 100;

  private StoreFigures() {}

  static Map<String, Object> memcachedSettings(Store store) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("maxbytes", store.settings().memoryBytes());
    settings.put("item_size_max", store.settings().maxValueBytes());
    settings.put("evictions", "on");
    settings.put("cas_enabled", "yes");
    settings.put("lru_crawler", "yes");
    settings.put("flush_enabled", "yes");
    settings.put("dump_enabled", "yes");
    return settings;
  }

  static Map<String, Object> redis(Store store, long now) {
    Map<String, Object> figures = new LinkedHashMap<>();
    boolean isLru = store.settings().eviction() == Eviction.LRU;
    figures.put("maxmemory_policy", isLru ? "allkeys-lru" : "allkeys-scan-resistant");
    figures.put("max_value_bytes", store.settings().maxValueBytes());
    for (int database = 0; database < Databases.COUNT; database++) {
      Databases.Size held = store.databases().size(database);
      if (held.items() > 0) {
        long averageTtl = held.expiring() == 0 ? 0 : averageTtl(store, database, now);
        figures.put(
            "db" + database,
            "keys=" + held.items() + ",expires=" + held.expiring() + ",avg_ttl=" + averageTtl);
      }
    }
    return figures;
  }

  /** From a sample, as in Redis. */
  private static long averageTtl(Store store, int database, long now) {
    return (long)
        store.databases().scan(database, 0, SAMPLED_KEYS).entries().stream()
            .mapToLong(Listing.Entry::expiresAt)
            .filter(expiresAt -> expiresAt != Store.NEVER)
            .mapToDouble(expiresAt -> (double) Math.max(0, expiresAt - now))
            .average()
            .orElse(0);
  }
}
