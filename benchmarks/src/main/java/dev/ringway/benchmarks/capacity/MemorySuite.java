package dev.ringway.benchmarks.capacity;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Items that a full server holds per GiB of its whole process's resident memory. */
public final class MemorySuite {
  private record Case(int valueBytes, double target) {}

  private static final List<Case> CASES =
      List.of(new Case(30, 1.7), new Case(100, 1.3), new Case(1000, 1.05));

  private static final int EXPIRY_SECONDS = 86_400;
  private static final Shape SHAPE = new Shape(4, 32, 32);

  /** A server is full once it holds no more than this share of the items written. */
  private static final double FULL_BELOW = 0.9;

  private static final int STEPS_TO_FILL = 20;
  private static final int ROUGH_SAMPLE = 20_000;

  /** Its standard error is below 0.1% of the count. */
  private static final int FINE_SAMPLE = 500_000;

  private final Options options;

  public MemorySuite(Options options) {
    this.options = options;
  }

  public List<Row> run() throws IOException {
    int memoryMib = options.quick() ? 512 : 2048;
    List<Row> rows = new ArrayList<>();
    for (Case each : CASES) {
      String name = "values-%db/%dmib".formatted(each.valueBytes(), memoryMib);
      if (options.wantsRow(name)) {
        Figure ours = measure(Cache.RINGWAY, memoryMib, each.valueBytes());
        List<Figure> peers = new ArrayList<>();
        for (Cache peer : options.peersAmong(Cache.MEMCACHED, Cache.VALKEY)) {
          peers.add(measure(peer, memoryMib, each.valueBytes()));
        }
        rows.add(new Row(name, Unit.ITEMS_PER_GIB, ours, peers, each.target()));
      }
    }
    return rows;
  }

  static Figure measure(Cache cache, int memoryMib, int valueBytes) throws IOException {
    Dataset data = new Dataset(valueBytes, EXPIRY_SECONDS);
    int mostItems = (int) (((long) memoryMib << 20) / (Dataset.KEY_BYTES + valueBytes));
    try (RealServer server = cache.startLimitedTo(memoryMib);
        LoadGenerator generator = new LoadGenerator(server.port(), cache.protocol(), data, SHAPE)) {
      int written = fill(generator, mostItems);
      long held = Math.round(written * shareHeld(generator, written, FINE_SAMPLE));
      long resident = Usage.residentBytes(server);
      double bytesPerItem = (double) resident / held;
      System.err.printf(
          "%s holds %,d values of %d B, in %.1f B each%n",
          cache.label(), held, valueBytes, bytesPerItem);
      return new Figure(
          cache.label(),
          Math.rint((1 << 30) / bytesPerItem),
          Map.of(
              "written", written,
              "held", held,
              "resident_bytes", resident,
              "bytes_per_item", bytesPerItem));
    }
  }

  /** Writes new items until the server is full, and returns how many that took. */
  private static int fill(LoadGenerator generator, int mostItems) throws IOException {
    int step = mostItems / STEPS_TO_FILL;
    for (int written = step; written <= 2 * mostItems; written += step) {
      generator.run(Traffic.offers(IntStream.range(written - step, written)));
      if (shareHeld(generator, written, ROUGH_SAMPLE) < FULL_BELOW) {
        return written;
      }
    }
    throw new IllegalStateException("a server holds twice what its memory limit allows");
  }

  private static double shareHeld(LoadGenerator generator, int written, int sample)
      throws IOException {
    return generator.run(Traffic.reads(new SplittableRandom().ints(sample, 0, written))).hitRatio();
  }
}
