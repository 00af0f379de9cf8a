package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What clients notice of a resize, how fast keys move, and how that scales. */
public final class ResizeSuite {
  static final int KEYS = 1_000_000;

  private final Options options;

  public ResizeSuite(Options options) {
    this.options = options;
  }

  public List<Row> run() throws IOException {
    List<Cache> backends =
        Stream.of(Cache.RINGWAY, Cache.MEMCACHED, Cache.VALKEY)
            .filter(cache -> cache == Cache.RINGWAY || options.has(cache.program()))
            .toList();
    List<Row> rows = new ArrayList<>();
    for (Cache backend : backends) {
      rows.addAll(new UnderLoad(backend, options).run());
    }
    rows.addAll(new MoveRace(options).run(backends));
    if (!options.quick()) {
      for (Cache backend : backends) {
        rows.addAll(new Scale(backend, options).run());
      }
    }
    return rows.stream().filter(row -> options.wantsRow(row.name())).toList();
  }

  static String rowName(String figure, Cache backend) {
    return figure + "/" + (backend == Cache.RINGWAY ? "nodes" : backend.label());
  }

  static boolean wantsAny(Options options, Cache backend, String... figures) {
    return Stream.of(figures).anyMatch(figure -> options.wantsRow(rowName(figure, backend)));
  }
}
