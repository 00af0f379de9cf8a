package dev.ringway.benchmarks.capacity;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.traces.CurveCheck;
import dev.ringway.benchmarks.traces.CurveCheck.Comparison;
import dev.ringway.benchmarks.traces.Trace;
import dev.ringway.insight.AccessLog;
import dev.ringway.insight.Sizing;
import dev.ringway.store.Eviction;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The worst error of the router's hit-rate curve on recorded traces: against the store at every
 * size, and from a real router against real servers.
 */
public final class SizingSuite {
  private static final Figure ALLOWED = new Figure("allowed", 2);

  /** The least store, of 2 MiB, then holds under 1% of the keys. */
  private static final long ALL_BYTES = 256 << 20;

  private static final int ALL_MIB_ON_SERVERS = 100;
  private static final int PRESENT_MIB = 24;
  private static final List<Integer> OTHER_MIB = List.of(8, 16, 32, 64);
  private static final Shape ONE_CLIENT = new Shape(1, 64, 1);

  private final Options options;

  public SizingSuite(Options options) {
    this.options = options;
  }

  public List<Row> run(List<Path> traces) throws IOException {
    if (traces.isEmpty()) {
      System.out.println("Left out: the sizing suite, as no trace was named.");
    }
    List<Cache> caches = new ArrayList<>(List.of(Cache.RINGWAY));
    caches.addAll(options.peersAmong(Cache.MEMCACHED, Cache.REDIS));
    List<Row> rows = new ArrayList<>();
    for (Path path : traces) {
      Trace trace = Trace.read(path);
      for (Eviction eviction : Eviction.values()) {
        String name = trace.name() + "/store-" + (eviction == Eviction.LRU ? "lru" : "default");
        if (options.wantsRow(name)) {
          CurveCheck check = new CurveCheck(trace, eviction, ALL_BYTES);
          rows.add(worstOf(name, check.run(options.rounds(), AccessLog.MOST_EVENTS)));
        }
      }
      for (Cache cache : caches) {
        String name = trace.name() + "/router-over-" + cache.label();
        if (options.wantsRow(name)) {
          rows.add(worstOf(name, throughRouter(cache, trace)));
        }
      }
    }
    return rows;
  }

  private static Row worstOf(String name, List<Comparison> all) {
    Comparison worst = Collections.max(all, Comparator.comparingDouble(Comparison::error));
    double mean = all.stream().mapToDouble(Comparison::error).average().orElseThrow();
    System.err.printf(Locale.ROOT, "%s: mean error %.2f; worst %s%n", name, mean, worst);
    Map<String, Object> details = Map.of("mean", mean, "comparisons", all);
    return new Row(
        name,
        Unit.POINTS_OF_HIT_RATE,
        new Figure(Cache.RINGWAY.label(), worst.error(), details),
        List.of(ALLOWED),
        1);
  }

  private static List<Comparison> throughRouter(Cache cache, Trace trace) throws IOException {
    int[] requests = EvictionSuite.requests(trace);
    Dataset items = new Dataset((ALL_MIB_ON_SERVERS << 20) / trace.distinctKeys());
    int adminPort = Ports.free();
    double present;
    Sizing sizing;
    try (RealServer server = cache.startLimitedTo(PRESENT_MIB);
        RealServer router = Proxies.routerWithAdmin(cache.protocol(), server, adminPort)) {
      present = hitRate(router, cache, items, requests);
      URI curve = URI.create("http://127.0.0.1:" + adminPort + "/curve");
      try (InputStream answer = curve.toURL().openStream()) {
        sizing = new ObjectMapper().readValue(answer, Sizing.class);
      }
    }
    List<Comparison> comparisons = new ArrayList<>();
    for (Sizing.Point point : sizing.curve()) {
      int mib = (int) (point.memoryBytes() >> 20);
      if (mib == PRESENT_MIB) {
        comparisons.add(new Comparison(0, point.memoryBytes(), point.hitRate(), present));
      } else if (OTHER_MIB.contains(mib)) {
        try (RealServer server = cache.startLimitedTo(mib)) {
          double real = hitRate(server, cache, items, requests);
          comparisons.add(new Comparison(0, point.memoryBytes(), point.hitRate(), real));
        }
      }
    }
    return comparisons;
  }

  private static double hitRate(RealServer target, Cache cache, Dataset items, int[] requests)
      throws IOException {
    CacheAside application = new CacheAside(requests);
    try (LoadGenerator generator =
        new LoadGenerator(target.port(), cache.bulkProtocol(), items, ONE_CLIENT)) {
      generator.run(application);
    }
    return application.hitRateOfAllReads();
  }
}
