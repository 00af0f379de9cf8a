package dev.ringway.handover.survey;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.transport.Loop;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a server says of its load, in the same terms whatever its kind.
 *
 * @param policy what it evicts first, as Redis names that; empty over memcached's protocol
 * @param limitBytes 0 for no limit
 */
public record Vitals(
    String software,
    String policy,
    long uptimeSeconds,
    long usedBytes,
    long limitBytes,
    long items,
    long evictions,
    long hits,
    long misses,
    long connections) {
  private static final Pattern KEYS = Pattern.compile("^keys=([0-9]{1,15})");

  /** Asks on a connection of its own. Blocks, and throws {@link AccessException}. */
  public static Vitals ask(Server server, PoolSettings pool, Loop loop) {
    if (pool.backend().ownProtocol() == Protocol.RESP) {
      try (RespLink link = new RespLink(server, pool, loop)) {
        return ofInfo(link.info());
      }
    }
    try (TextLink link = new TextLink(server, pool.access(), loop)) {
      return ofStats(link.stats("stats"));
    }
  }

  /** Reads the figures of a node in this process, by the names that INFO gives them. */
  public static Vitals ofInfo(Map<String, String> info) {
    return ofInfo(new Figures(info));
  }

  private static Vitals ofInfo(Figures info) {
    return new Vitals(
        RespInspection.softwareOf(info),
        info.text("maxmemory_policy"),
        info.number("uptime_in_seconds"),
        info.number("used_memory"),
        info.number("maxmemory"),
        info.isOfNode() ? info.number("keys") : keysInAllDatabases(info),
        info.number("evicted_keys"),
        info.number("keyspace_hits"),
        info.number("keyspace_misses"),
        info.number("connected_clients"));
  }

  private static long keysInAllDatabases(Figures info) {
    return info.all().keySet().stream()
        .filter(name -> name.matches("db[0-9]+"))
        .flatMap(database -> KEYS.matcher(info.text(database)).results())
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  private static Vitals ofStats(Figures stats) {
    return new Vitals(
        stats.isOfNode() ? "Ringway" : "memcached " + stats.text("version"),
        "",
        stats.number("uptime"),
        stats.number("bytes"),
        stats.number("limit_maxbytes"),
        stats.number("curr_items"),
        stats.number("evictions"),
        stats.number("get_hits"),
        stats.number("get_misses"),
        stats.number("curr_connections"));
  }
}
