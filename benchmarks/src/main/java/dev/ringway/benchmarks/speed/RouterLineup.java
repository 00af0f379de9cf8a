package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ringway's router against twemproxy, over the very same backend processes. */
record RouterLineup(Options options) implements Lineup {

  /** twemproxy copies the rest of a buffer for each request in it, so no size is always best. */
  private static final List<Integer> MBUF_SIZES = List.of(512, 2048, 16384, 65536);

  private static final Set<Protocol> TWEMPROXY_SPEAKS =
      Set.of(Protocol.TEXT, Protocol.RESP, Protocol.HASHES);

  @Override
  public List<Entrant> ours(Scenario scenario) {
    List<Entrant> ours = new ArrayList<>();
    for (Cache backend : stockBackends()) {
      ours.add(router("router", Dialect.usualFor(backend), backend, scenario.setup()));
    }
    if (scenario.isHeadline()) {
      ours.add(router("router", Dialect.RESP, Cache.RINGWAY, scenario.setup()).named("over-nodes"));
    }
    return ours;
  }

  @Override
  public List<Entrant> peers(Scenario scenario) {
    return stockBackends().stream()
        .flatMap(backend -> twemproxies(Dialect.usualFor(backend), backend, scenario.setup()))
        .toList();
  }

  @Override
  public Optional<Entrant> oursIn(Dialect dialect, Setup setup) {
    return backendFor(dialect)
        .map(backend -> router(dialect.name() + " router", dialect, backend, setup));
  }

  @Override
  public List<Entrant> peersIn(Dialect dialect, Setup setup) {
    if (!TWEMPROXY_SPEAKS.contains(dialect.protocol())) {
      return List.of();
    }
    return backendFor(dialect).stream()
        .flatMap(backend -> twemproxies(dialect, backend, setup))
        .toList();
  }

  private Optional<Cache> backendFor(Dialect dialect) {
    return dialect.protocol().isResp()
        ? firstInstalled(Cache.VALKEY, Cache.REDIS)
        : firstInstalled(Cache.MEMCACHED);
  }

  /** Returns memcached, and Valkey or else Redis, as far as they are installed. */
  private List<Cache> stockBackends() {
    return Stream.of(Dialect.TEXT, Dialect.RESP)
        .flatMap(each -> backendFor(each).stream())
        .toList();
  }

  private Optional<Cache> firstInstalled(Cache... caches) {
    return Stream.of(caches).filter(cache -> options.has(cache.program())).findFirst();
  }

  private static Entrant router(String label, Dialect dialect, Cache backend, Setup setup) {
    Recipe router =
        new Recipe(
            label + "+" + backend.label(),
            backends ->
                Proxies.router(
                    backend.protocol(),
                    backends,
                    setup.threads(),
                    dialect.overTls(),
                    setup.environment()));
    return new Entrant(
        dialect.name(), router.id(), dialect, List.of(router), backends(backend, dialect, setup));
  }

  /** twemproxy has no TLS, so HAProxy stands in front of it for that, and counts with it. */
  private Stream<Entrant> twemproxies(Dialect dialect, Cache backend, Setup setup) {
    String name = (dialect.overTls() ? "haproxy+" : "") + "twemproxy+" + backend.label();
    if (!options.wantsPeer(name)
        || !options.has("nutcracker")
        || (dialect.overTls() && !options.has("haproxy"))) {
      return Stream.empty();
    }
    return MBUF_SIZES.stream().map(size -> twemproxy(name, size, dialect, backend, setup));
  }

  private static Entrant twemproxy(
      String name, int mbufSize, Dialect dialect, Cache backend, Setup setup) {
    String variant = "mbuf-size=" + mbufSize;
    String id = "twemproxy+" + backend.label() + dialect.contents() + " " + variant;
    Recipe proxy =
        new Recipe(id, backends -> Proxies.twemproxy(backend.protocol(), backends, mbufSize));
    Recipe front = new Recipe("haproxy+" + id, behind -> Proxies.tlsInFrontOf(behind.get(0)));
    List<Recipe> chain = dialect.overTls() ? List.of(proxy, front) : List.of(proxy);
    return new Entrant(name, variant, dialect, chain, backends(backend, dialect, setup));
  }

  private static List<Recipe> backends(Cache cache, Dialect dialect, Setup setup) {
    int memoryMib = setup.memoryMib() / setup.servers();
    return IntStream.range(0, setup.servers())
        .mapToObj(
            i ->
                new Recipe(
                    cache.label() + dialect.contents() + "-" + i,
                    none -> cache.startTuned(memoryMib, 1, setup.evicts(), false, Map.of())))
        .toList();
  }
}
