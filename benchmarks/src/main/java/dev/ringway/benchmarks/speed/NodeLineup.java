package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import java.util.ArrayList;
import java.util.List;

/** A Ringway node in both of its protocols, against memcached, Redis and Valkey. */
record NodeLineup(Options options) implements Lineup {
  @Override
  public List<Entrant> ours(Scenario scenario) {
    Setup setup = scenario.setup();
    return List.of(
        entrant(Cache.RINGWAY, Protocol.TEXT, setup, setup.threads()).named("text"),
        entrant(Cache.RINGWAY, Protocol.RESP, setup, setup.threads()).named("resp"));
  }

  @Override
  public List<Entrant> peers(Scenario scenario) {
    Setup setup = scenario.setup();
    List<Entrant> peers = new ArrayList<>();
    for (Cache cache : options.peersAmong(Cache.MEMCACHED, Cache.REDIS, Cache.VALKEY)) {
      peers.add(entrant(cache, cache.protocol(), setup, setup.threads()));
      if (cache == Cache.MEMCACHED) {
        peers.add(entrant(cache, Protocol.META, setup, setup.threads()));
      } else if (setup.threads() > 1) {
        // I/O threads spin while they wait, which can cost more CPU than they save.
        peers.add(entrant(cache, cache.protocol(), setup, 1));
      }
    }
    return peers;
  }

  private static Entrant entrant(Cache cache, Protocol protocol, Setup setup, int threads) {
    Recipe server =
        new Recipe(
            cache.label() + " threads=" + threads,
            none -> cache.startTuned(setup.memoryMib(), threads, setup.evicts()));
    return new Entrant(
        cache.label(), protocol + " threads=" + threads, protocol, server, List.of());
  }
}
