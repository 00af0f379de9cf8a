package dev.ringway.protocol;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A server's figures, under the names that memcached's {@code stats} and Redis's INFO give them.
 */
public final class Statistics {
  /** Takes one figure with its two names. */
  public interface Sink {
    void add(String memcachedName, String redisName, Object figure);
  }

  private final Consumer<Sink> ownFigures;

  /** {@code ownFigures} is asked on each request, from any thread. */
  public Statistics(Consumer<Sink> ownFigures) {
    this.ownFigures = ownFigures;
  }

  Map<String, Object> memcached() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("version", Version.MEMCACHED);
    figures.put("time", System.currentTimeMillis() / 1000);
    report((name, redisName, figure) -> figures.put(name, figure));
    return figures;
  }

  Map<String, Object> redis() {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("redis_version", Version.REDIS);
    figures.put("redis_mode", "standalone");
    figures.put("role", "master");
    figures.put("loading", 0);
    report((memcachedName, name, figure) -> figures.put(name, figure));
    return figures;
  }

  private void report(Sink sink) {
    sink.add("server_name", "server_name", "ringway");
    sink.add("pid", "process_id", ProcessHandle.current().pid());
    sink.add(
        "uptime", "uptime_in_seconds", ManagementFactory.getRuntimeMXBean().getUptime() / 1000);
    ownFigures.accept(sink);
  }
}
