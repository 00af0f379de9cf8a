package dev.ringway.protocol;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server's figures, under the names that memcached's {@code stats} and Redis's INFO give them.
 */
public final class Statistics {
  /** Takes each figure with its two names. A protocol in which it has an empty one lacks it. */
  public static final class Sink {
    private final Map<String, Object> memcached = new LinkedHashMap<>();
    private final Map<String, Object> redis = new LinkedHashMap<>();
    private final Map<String, Long> counters = new HashMap<>();

    private Sink() {}

    public void add(String memcachedName, String redisName, Object figure) {
      if (!memcachedName.isEmpty()) {
        memcached.put(memcachedName, figure);
      }
      if (!redisName.isEmpty()) {
        redis.put(redisName, figure);
      }
    }

    /** For a total since the start, which {@code stats reset} sets back for memcached's clients. */
    public void count(String memcachedName, String redisName, long total) {
      add(memcachedName, redisName, total);
      counters.put(memcachedName, total);
    }
  }

  /** Of {@code stats}, what memcached also gives for each size class. */
  private static final List<String> SLAB_FIGURES =
      List.of(
          "get_hits",
          "cmd_set",
          "delete_hits",
          "incr_hits",
          "decr_hits",
          "cas_hits",
          "cas_badval",
          "touch_hits");

  private final Consumer<Sink> ownFigures;
  private final Supplier<Map<String, Object>> databases;
  private final Map<String, Object> memcachedSettings;
  private final LongSupplier clockMillis;
  private final long startSeconds;
  private volatile Map<String, Long> countersAtReset = Map.of();

  /** {@code ownFigures} is asked on each request, from any thread. */
  public Statistics(Consumer<Sink> ownFigures) {
    this(ownFigures, Map::of, Map.of(), System::currentTimeMillis);
  }

  /**
   * For a server that holds data.
   *
   * @param databases the Keyspace section of INFO, asked like {@code ownFigures}
   * @param memcachedSettings the answer to {@code stats settings}
   * @param clockMillis the clock by which its items expire
   */
  public Statistics(
      Consumer<Sink> ownFigures,
      Supplier<Map<String, Object>> databases,
      Map<String, Object> memcachedSettings,
      LongSupplier clockMillis) {
    this.ownFigures = ownFigures;
    this.databases = databases;
    this.memcachedSettings = memcachedSettings;
    this.clockMillis = clockMillis;
    startSeconds = seconds();
  }

  /** The answer to {@code stats} with this word after it, or null if there is no such group. */
  @Nullable Map<String, Object> memcached(String group) {
    return switch (group) {
      case "" -> general();
      case "settings" -> memcachedSettings;
      case "items" -> items(general());
      case "slabs" -> slabs(general());
      case "sizes" -> Map.of("sizes_status", "disabled");
      case "conns" -> Map.of();
      default -> null;
    };
  }

  /** Returns the figures of INFO, whose counters nobody can reset. */
  public Map<String, String> totals() {
    Map<String, String> figures = new HashMap<>();
    collect().redis.forEach((name, figure) -> figures.put(name, figure.toString()));
    return figures;
  }

  void resetMemcachedCounters() {
    countersAtReset = collect().counters;
  }

  /** Takes the figures now, and answers any INFO from them. */
  Function<RespRequest, String> info() {
    Map<String, Object> figures = collect().redis;
    Map<String, Object> keyspace = databases.get();
    return request -> InfoSection.format(request, figures, keyspace);
  }

  private Map<String, Object> general() {
    // Read first, so that no counter can be below it.
    Map<String, Long> before = countersAtReset;
    Sink sink = collect();
    sink.counters.forEach(
        (name, total) -> sink.memcached.replace(name, total - before.getOrDefault(name, 0L)));
    return sink.memcached;
  }

  /** A node has no size classes, so all is in class 1. A router holds no items. */
  private static Map<String, Object> items(Map<String, Object> general) {
    Map<String, Object> figures = new LinkedHashMap<>();
    if (general.containsKey("curr_items")) {
      figures.put("items:1:number", general.get("curr_items"));
      figures.put("items:1:evicted", general.get("evictions"));
      figures.put("items:1:reclaimed", general.get("reclaimed"));
    }
    return figures;
  }

  private static Map<String, Object> slabs(Map<String, Object> general) {
    Map<String, Object> figures = new LinkedHashMap<>();
    boolean holdsItems = general.containsKey("curr_items");
    if (holdsItems) {
      SLAB_FIGURES.forEach(name -> figures.put("1:" + name, general.get(name)));
    }
    figures.put("active_slabs", holdsItems ? 1 : 0);
    return figures;
  }

  private Sink collect() {
    // Read once, since time less uptime tells one run of a server from the next.
    long now = seconds();
    Sink sink = new Sink();
    sink.add("version", "", Version.MEMCACHED);
    sink.add("", "redis_version", Version.REDIS);
    sink.add("", "redis_mode", "standalone");
    sink.add("server_name", "server_name", "ringway");
    sink.add("pid", "process_id", ProcessHandle.current().pid());
    sink.add("time", "", now);
    sink.add("uptime", "uptime_in_seconds", now - startSeconds);
    sink.add("", "loading", 0);
    sink.add("", "role", "master");
    sink.add("", "connected_slaves", 0);
    sink.add("", "cluster_enabled", 0);
    ownFigures.accept(sink);
    return sink;
  }

  private long seconds() {
    return clockMillis.getAsLong() / 1000;
  }
}
