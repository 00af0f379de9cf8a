package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Ringway node against memcached, Redis and Valkey. */
record NodeLineup(Options options) implements Lineup {
  @Override
  public List<Entrant> ours(Scenario scenario) {
    Setup setup = scenario.setup();
    return List.of(
        entrant(Cache.RINGWAY, Dialect.TEXT, setup, setup.threads()).named("text"),
        entrant(Cache.RINGWAY, Dialect.RESP, setup, setup.threads()).named("resp"));
  }

  @Override
  public List<Entrant> peers(Scenario scenario) {
    Setup setup = scenario.setup();
    List<Entrant> peers = new ArrayList<>();
    for (Cache cache : options.peersAmong(Cache.MEMCACHED, Cache.REDIS, Cache.VALKEY)) {
      peers.add(entrant(cache, Dialect.usualFor(cache), setup, setup.threads()));
      if (cache == Cache.MEMCACHED) {
        peers.add(entrant(cache, Dialect.META, setup, setup.threads()));
      } else if (setup.threads() > 1) {
        // I/O threads spin while they wait, which can cost more CPU than they save.
        peers.add(entrant(cache, Dialect.RESP, setup, 1));
      }
    }
    return peers;
  }

  @Override
  public Optional<Entrant> oursIn(Dialect dialect, Setup setup) {
    String id = "ringway for " + dialect.name();
    return Optional.of(entrant(id, Cache.RINGWAY, dialect, setup, setup.threads()));
  }

  @Override
  public List<Entrant> peersIn(Dialect dialect, Setup setup) {
    List<Cache> caches =
        dialect.protocol().isResp()
            ? options.peersAmong(Cache.REDIS, Cache.VALKEY)
            : options.peersAmong(Cache.MEMCACHED);
    return caches.stream().map(cache -> entrant(cache, dialect, setup, setup.threads())).toList();
  }

  private static Entrant entrant(Cache cache, Dialect dialect, Setup setup, int threads) {
    String id = cache.label() + dialect.contents() + (dialect.overTls() ? " with TLS" : "");
    return entrant(id + " threads=" + threads, cache, dialect, setup, threads);
  }

  private static Entrant entrant(
      String id, Cache cache, Dialect dialect, Setup setup, int threads) {
    Recipe server =
        new Recipe(
            id,
            none ->
                cache.startTuned(
                    setup.memoryMib(),
                    threads,
                    setup.evicts(),
                    dialect.overTls(),
                    setup.environment()));
    String variant = dialect.protocol() + " threads=" + threads;
    return new Entrant(cache.label(), variant, dialect, List.of(server), List.of());
  }
}
