package dev.ringway.benchmarks.capacity;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.traces.Trace;
import dev.ringway.benchmarks.traces.TraceReplay;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Miss ratios on recorded traces: of the store beside other policies at the same number of items,
 * and of a node beside real servers at the same memory.
 */
public final class EvictionSuite {
  private static final double WITHIN_3_PERCENT = 1 / 1.03;
  private static final int MEMORY_MIB = 16;

  /** Values are sized so that those of all the trace's keys are this many times the memory. */
  private static final int OVERCOMMIT = 5;

  private static final int LEAST_VALUE_BYTES = 30;
  private static final int MOST_VALUE_BYTES = 10_000;
  private static final Shape ONE_CLIENT = new Shape(1, 64, 1);

  private final Options options;

  public EvictionSuite(Options options) {
    this.options = options;
  }

  public List<Row> run(List<Path> traces) throws IOException {
    if (traces.isEmpty()) {
      System.out.println("Left out: the eviction suite, as no trace was named.");
    }
    List<Row> rows = new ArrayList<>();
    TraceReplay.replay(traces).stream()
        .map(EvictionSuite::atSameItems)
        .filter(row -> options.wantsRow(row.name()))
        .forEach(rows::add);
    for (Path path : traces) {
      Trace trace = Trace.read(path);
      String name = trace.name() + "/same-memory";
      if (options.wantsRow(name)) {
        rows.add(atSameMemory(name, trace));
      }
    }
    return rows;
  }

  private static Row atSameItems(TraceReplay.Row replay) {
    Map<String, Object> details =
        Map.of("items", replay.capacity(), "lru_policy", replay.ringwayLru());
    return new Row(
        replay.trace() + "/same-items-" + replay.percent() + "%",
        Unit.MISS_RATIO,
        new Figure(Cache.RINGWAY.label(), replay.ringway(), details),
        List.of(
            new Figure("lru", replay.lru()),
            new Figure("s3-fifo", replay.s3Fifo()),
            new Figure("caffeine", replay.caffeine())),
        WITHIN_3_PERCENT);
  }

  private Row atSameMemory(String name, Trace trace) throws IOException {
    int fitting = OVERCOMMIT * (MEMORY_MIB << 20) / trace.distinctKeys();
    int valueBytes = Math.max(LEAST_VALUE_BYTES, Math.min(fitting, MOST_VALUE_BYTES));
    int[] requests = requests(trace);
    Figure ours = replay(Cache.RINGWAY, requests, valueBytes);
    List<Figure> peers = new ArrayList<>();
    for (Cache peer : options.peersAmong(Cache.MEMCACHED, Cache.VALKEY)) {
      peers.add(replay(peer, requests, valueBytes));
    }
    return new Row(name, Unit.MISS_RATIO, ours, peers, 1);
  }

  static int[] requests(Trace trace) {
    IntStream.Builder requests = IntStream.builder();
    trace.missRatio(
        key -> {
          requests.add(key);
          return true;
        });
    return requests.build().toArray();
  }

  private static Figure replay(Cache cache, int[] requests, int valueBytes) throws IOException {
    CacheAside application = new CacheAside(requests);
    try (RealServer server = cache.startLimitedTo(MEMORY_MIB);
        LoadGenerator generator =
            new LoadGenerator(
                server.port(), cache.bulkProtocol(), new Dataset(valueBytes), ONE_CLIENT)) {
      generator.run(application);
    }
    System.err.printf(
        "%s missed %.4f of %,d requests%n",
        cache.label(), application.missRatio(), requests.length);
    return new Figure(
        cache.label(),
        application.missRatio(),
        Map.of("memory_mib", MEMORY_MIB, "value_bytes", valueBytes));
  }
}
