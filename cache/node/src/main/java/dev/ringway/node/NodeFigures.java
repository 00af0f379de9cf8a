package dev.ringway.node;

import dev.ringway.protocol.Statistics;
import dev.ringway.store.Databases;
import dev.ringway.store.Eviction;
import dev.ringway.store.Listing;
import dev.ringway.store.Store;
import dev.ringway.store.StoreStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * What a node says about itself.
 *
 * @param threads what each has counted
 */
record NodeFigures(
    Store store,
    Run run,
    List<Counts> threads,
    IntSupplier connections,
    int maxConnections,
    LongSupplier clock) {
  private static final int SAMPLED_KEYS = 100;

  Statistics statistics(Consumer<Statistics.Sink> more) {
    Consumer<Statistics.Sink> own = this::report;
    return new Statistics(own.andThen(more), this::databases, settings(), clock);
  }

  private void report(Statistics.Sink sink) {
    StoreStats held = store.stats();
    boolean isLru = store.settings().eviction() == Eviction.LRU;
    sink.add("run_id", "run_id", run.id());
    sink.add("threads", "io_threads", threads.size());
    sink.add("max_connections", "maxclients", maxConnections);
    sink.add("curr_connections", "connected_clients", connections.getAsInt());
    sink.add("curr_items", "keys", held.items());
    sink.add("bytes", "used_memory", held.usedBytes());
    sink.add("limit_maxbytes", "maxmemory", held.limitBytes());
    sink.add("", "maxmemory_policy", isLru ? "allkeys-lru" : "allkeys-scan-resistant");
    sink.add("", "max_value_bytes", store.settings().maxValueBytes());
    sink.add("pinned_bytes", "pinned_bytes", held.pinnedBytes());
    sink.add("pinned_limit_bytes", "pinned_limit_bytes", held.pinnedLimitBytes());
    sink.count("evictions", "evicted_keys", held.evictions());
    sink.count("reclaimed", "expired_keys", held.expirations());
    sink.count("cmd_get", "keyspace_reads", total(Count.GET_HITS) + total(Count.GET_MISSES));
    sink.count("cmd_touch", "", total(Count.TOUCH_HITS) + total(Count.TOUCH_MISSES));
    for (Count count : Count.values()) {
      sink.count(count.memcachedName(), count.redisName, total(count));
    }
  }

  private long total(Count count) {
    return threads.stream().mapToLong(counts -> counts.get(count)).sum();
  }

  private Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("maxbytes", store.settings().memoryBytes());
    settings.put("maxconns", maxConnections);
    settings.put("num_threads", threads.size());
    settings.put("item_size_max", store.settings().maxValueBytes());
    settings.put("evictions", "on");
    settings.put("cas_enabled", "yes");
    settings.put("lru_crawler", "yes");
    settings.put("flush_enabled", "yes");
    settings.put("dump_enabled", "yes");
    return settings;
  }

  private Map<String, Object> databases() {
    Map<String, Object> figures = new LinkedHashMap<>();
    for (int database = 0; database < Databases.COUNT; database++) {
      Databases.Size held = store.databases().size(database);
      if (held.items() > 0) {
        long averageTtl = held.expiring() == 0 ? 0 : averageTtl(database);
        figures.put(
            "db" + database,
            "keys=" + held.items() + ",expires=" + held.expiring() + ",avg_ttl=" + averageTtl);
      }
    }
    return figures;
  }

  /** From a sample, as in Redis. */
  private long averageTtl(int database) {
    long now = clock.getAsLong();
    return (long)
        store.databases().scan(database, 0, SAMPLED_KEYS).entries().stream()
            .mapToLong(Listing.Entry::expiresAt)
            .filter(expiresAt -> expiresAt != Store.NEVER)
            .mapToDouble(expiresAt -> (double) Math.max(0, expiresAt - now))
            .average()
            .orElse(0);
  }
}
