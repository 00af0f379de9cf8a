package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ringway's router against twemproxy, over the very same backend processes. */
record RouterLineup(Options options) implements Lineup {
  private static final int BACKENDS = 3;

  /** twemproxy copies the rest of a buffer for each request in it, so no size is always best. */
  private static final List<Integer> MBUF_SIZES = List.of(512, 2048, 16384, 65536);

  @Override
  public List<Entrant> ours(Scenario scenario) {
    List<Entrant> ours = new ArrayList<>();
    for (Cache backend : stockBackends()) {
      String name = backend.protocol() == Protocol.TEXT ? "text" : "resp";
      ours.add(router(name, backend, scenario.setup()));
    }
    if (scenario.isHeadline()) {
      ours.add(router("over-nodes", Cache.RINGWAY, scenario.setup()));
    }
    return ours;
  }

  @Override
  public List<Entrant> peers(Scenario scenario) {
    List<Entrant> peers = new ArrayList<>();
    for (Cache backend : stockBackends()) {
      String name = "twemproxy+" + backend.label();
      if (options.wantsPeer(name) && options.has("nutcracker")) {
        MBUF_SIZES.forEach(size -> peers.add(twemproxy(name, size, backend, scenario.setup())));
      }
    }
    return peers;
  }

  /** Returns memcached, and Valkey or else Redis, as far as they are installed. */
  private List<Cache> stockBackends() {
    return Stream.of(firstInstalled(Cache.MEMCACHED), firstInstalled(Cache.VALKEY, Cache.REDIS))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Cache> firstInstalled(Cache... caches) {
    return Stream.of(caches).filter(cache -> options.has(cache.program())).findFirst();
  }

  private static Entrant router(String name, Cache backend, Setup setup) {
    Recipe router =
        new Recipe(
            "router+" + backend.label(),
            backends -> Proxies.router(backend.protocol(), backends, setup.threads()));
    return new Entrant(name, router.id(), backend.protocol(), router, backends(backend, setup));
  }

  private static Entrant twemproxy(String name, int mbufSize, Cache backend, Setup setup) {
    String variant = "mbuf-size=" + mbufSize;
    Recipe proxy =
        new Recipe(
            name + " " + variant,
            backends -> Proxies.twemproxy(backend.protocol(), backends, mbufSize));
    return new Entrant(name, variant, backend.protocol(), proxy, backends(backend, setup));
  }

  private static List<Recipe> backends(Cache cache, Setup setup) {
    int memoryMib = setup.memoryMib() / BACKENDS;
    return IntStream.range(0, BACKENDS)
        .mapToObj(
            i ->
                new Recipe(
                    cache.label() + "-" + i,
                    none -> cache.startTuned(memoryMib, 1, setup.evicts())))
        .toList();
  }
}
