package dev.ringway.router;

import dev.ringway.insight.Insight;
import dev.ringway.insight.KeyReport;
import dev.ringway.insight.PoolMemory;
import dev.ringway.insight.Sizing;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Listener;
import dev.ringway.transport.TimeLimit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running router. */
public final class Router implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);

  private final List<Entrance> entrances = new ArrayList<>();
  private final List<Pool> pools = new ArrayList<>();
  private final Map<String, PoolMeter> meters = new LinkedHashMap<>();

  private Router() {}

  /**
   * Starts serving on these loops, which stay the caller's to close.
   *
   * @throws dev.ringway.transport.ListenException if an address cannot be had
   */
  public static Router start(List<Route> routes, EventLoops loops) {
    return start(routes, Pool::new, loops);
  }

  /** Starts serving the pools that the caller makes, such as ones that follow a coordinator. */
  public static Router start(
      List<Route> routes, Function<PoolSettings, Pool> pools, EventLoops loops) {
    Router router = new Router();
    try {
      for (Route route : routes) {
        boolean sharesServers = routes.stream().anyMatch(route::sharesServersWith);
        router.open(route, pools.apply(route.pool()), sharesServers, routes.size(), loops);
      }
    } catch (RuntimeException failure) {
      router.close();
      throw failure;
    }
    return router;
  }

  private void open(
      Route route, Pool pool, boolean sharesServers, int poolCount, EventLoops loops) {
    pools.add(pool);
    PoolMeter meter = new PoolMeter(pool, poolCount, loops.loops().get(0));
    meters.put(pool.settings().name(), meter);
    for (Protocol protocol : Protocol.values()) {
      var listen = route.listeners().get(protocol);
      if (listen != null) {
        entrances.add(
            new Entrance(pool, meter, route.credentials(), sharesServers, protocol, listen, loops));
      }
    }
  }

  /** Returns each pool's counters, in the order of the routes. It waits for no loop. */
  public List<PoolFigures> figures() {
    return meters.values().stream().map(PoolMeter::figures).toList();
  }

  /** Returns a pool's hot and large keys. */
  public KeyReport keys(String pool) {
    return insightOf(pool).keys();
  }

  /** Returns a pool's hit rate at other sizes. It may compute for a second on this thread. */
  public Sizing sizing(String pool, PoolMemory servers) {
    return insightOf(pool).sizing(servers);
  }

  private Insight insightOf(String pool) {
    PoolMeter meter = meters.get(pool);
    if (meter == null) {
      throw new IllegalArgumentException("no pool '" + pool + "'");
    }
    return meter.insight();
  }

  /** Where the clients of a pool connect. */
  public Address address(String pool, Protocol protocol) {
    return entrances.stream()
        .filter(entrance -> entrance.serves(pool, protocol))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("no " + protocol + " pool '" + pool + "'"))
        .address();
  }

  /**
   * Stops accepting clients, and lets each go once its requests are answered; see {@link
   * Listener#drain}. Returns by the limit. Call {@link #close} afterwards.
   */
  public void drain(TimeLimit limit) {
    int open = Listener.drain(entrances.stream().map(Entrance::listener).toList(), limit);
    if (open > 0) {
      LOG.warn("Closing {} connections that outlasted the drain's timeout", open);
    }
    limit.await(() -> entrances.stream().allMatch(Entrance::isSettled));
  }

  /**
   * Returns the addresses of the pool's nodes that may come back with values which failed writes
   * were to replace. Only this router knows those keys. Blocks.
   */
  public List<String> owedNodes(String pool) {
    return entrances.stream()
        .filter(entrance -> entrance.serves(pool))
        .flatMap(Entrance::owedNodes)
        .distinct()
        .toList();
  }

  @Override
  public void close() {
    entrances.forEach(Entrance::close);
    meters.values().forEach(PoolMeter::close);
    pools.forEach(Pool::close);
  }
}
