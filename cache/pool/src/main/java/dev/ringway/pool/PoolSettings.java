package dev.ringway.pool;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import java.time.Duration;
import java.util.List;

/**
 * A named set of servers, and how to talk to them.
 *
 * @param timeout how long a request may wait for its server; {@link #NO_TIMEOUT} waits for ever
 * @param database selected on Redis servers on connecting; clients see it as database 0
 * @param preconnect connects at start rather than at the first request
 * @param keepAlive turns on TCP keep-alive towards the servers
 * @param failsOver lets a coordinated cache take a failed server out
 */
public record PoolSettings(
    String name,
    Backend backend,
    Placement placement,
    List<Server> servers,
    Data data,
    Duration timeout,
    int database,
    boolean preconnect,
    boolean keepAlive,
    boolean failsOver,
    PoolAccess access) {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(1);
  public static final Duration NO_TIMEOUT = Duration.ZERO;

  private static final Duration MAX_TIMEOUT = Duration.ofMillis(Integer.MAX_VALUE);

  /** What the servers hold, which decides what a read gets while its server is down. */
  public enum Data {
    /** Copies that can be loaded again: the read misses. For Ringway nodes and memcached. */
    CACHE,
    /** Perhaps the only copy: the read fails. The default for Redis and Valkey. */
    STORE
  }

  public PoolSettings {
    servers = List.copyOf(servers);
    if (servers.isEmpty()) {
      throw new IllegalArgumentException("pool '" + name + "' has no servers; list at least one");
    }
    if (timeout.isNegative() || timeout.compareTo(MAX_TIMEOUT) > 0) {
      throw new IllegalArgumentException(
          "the timeout of pool '" + name + "' is out of range; use 1 ms to 24 days");
    }
    if (database < 0) {
      throw new IllegalArgumentException(
          "the database of pool '%s' is %d; use 0 or more".formatted(name, database));
    }
  }

  /** A pool is treated as a cache only if these settings and the ring's record agree on that. */
  public boolean isCacheIn(RingState state) {
    return data == Data.CACHE && !state.cluster().isStore();
  }

  @Override
  public String toString() {
    return "pool '" + name + "' " + servers;
  }
}
