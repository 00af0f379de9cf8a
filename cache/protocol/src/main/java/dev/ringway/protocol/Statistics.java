package dev.ringway.protocol;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * A server's figures, under the names that memcached's {@code stats} and Redis's INFO give them.
 */
public final class Statistics {
  /** Takes one figure with its two names. */
  public interface Sink {
    void add(String memcachedName, String redisName, Object figure);
  }

  private final Consumer<Sink> ownFigures;
  private final Supplier<Map<String, Object>> redisOnly;
  private final Map<String, Object> memcachedSettings;
  private final LongSupplier clockMillis;
  private final long startSeconds;

  /** {@code ownFigures} is asked on each request, from any thread. */
  public Statistics(Consumer<Sink> ownFigures) {
    this(ownFigures, Map::of, Map.of(), System::currentTimeMillis);
  }

  /**
   * For a server that holds data.
   *
   * @param redisOnly the last fields of INFO, asked like {@code ownFigures}
   * @param memcachedSettings the answer to {@code stats settings}
   * @param clockMillis the clock by which its items expire
   */
  public Statistics(
      Consumer<Sink> ownFigures,
      Supplier<Map<String, Object>> redisOnly,
      Map<String, Object> memcachedSettings,
      LongSupplier clockMillis) {
    this.ownFigures = ownFigures;
    this.redisOnly = redisOnly;
    this.memcachedSettings = memcachedSettings;
    this.clockMillis = clockMillis;
    startSeconds = seconds();
  }

  Map<String, Object> memcachedSettings() {
    return memcachedSettings;
  }

  Map<String, Object> memcached() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("version", Version.MEMCACHED);
    // Read once, since time less uptime tells one run of a server from the next.
    long now = seconds();
    figures.put("time", now);
    report(now, (name, redisName, figure) -> figures.put(name, figure));
    return figures;
  }

  Map<String, Object> redis() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("redis_version", Version.REDIS);
    figures.put("redis_mode", "standalone");
    figures.put("role", "master");
    figures.put("loading", 0);
    report(seconds(), (memcachedName, name, figure) -> figures.put(name, figure));
    figures.putAll(redisOnly.get());
    return figures;
  }

  private long seconds() {
    return clockMillis.getAsLong() / 1000;
  }

  private void report(long now, Sink sink) {
    sink.add("server_name", "server_name", "ringway");
    sink.add("pid", "process_id", ProcessHandle.current().pid());
    sink.add("uptime", "uptime_in_seconds", now - startSeconds);
    ownFigures.accept(sink);
  }
}
