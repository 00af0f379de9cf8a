package dev.ringway.benchmarks.capacity;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How long a server with a GiB of keys and values takes from SIGTERM until it has exited, and from
 * its launch until it serves them again. Valkey saves and loads its RDB file.
 */
public final class RestartSuite {
  private static final List<Integer> VALUE_BYTES = List.of(100, 100_000);
  private static final int EXPIRY_SECONDS = 86_400;
  private static final int SAMPLE = 2_000;
  private static final Shape SHAPE = new Shape(4, 32, 1);

  private record Times(String name, double save, double restore, long fileBytes) {}

  private final Options options;
  private final long bytes;

  public RestartSuite(Options options) {
    this.options = options;
    bytes = options.quick() ? 128L << 20 : 1L << 30;
  }

  public List<Row> run() throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int valueBytes : VALUE_BYTES) {
      String name = "values-%db/%dmib/".formatted(valueBytes, bytes >> 20);
      if (options.wantsRow(name + "save") || options.wantsRow(name + "restore")) {
        List<Times> sides = new ArrayList<>(List.of(measure(Cache.RINGWAY, valueBytes)));
        for (Cache peer : options.peersAmong(Cache.VALKEY)) {
          sides.add(measure(peer, valueBytes));
        }
        rows.add(row(name + "save", sides, Times::save));
        rows.add(row(name + "restore", sides, Times::restore));
      }
    }
    return rows;
  }

  private static Row row(String name, List<Times> sides, ToDoubleFunction<Times> seconds) {
    List<Figure> figures =
        sides.stream()
            .map(
                side ->
                    new Figure(
                        side.name(),
                        seconds.applyAsDouble(side),
                        Map.of("file_bytes", side.fileBytes())))
            .toList();
    return new Row(name, Unit.SECONDS, figures.get(0), figures.subList(1, figures.size()), 1);
  }

  private Times measure(Cache cache, int valueBytes) throws IOException {
    Dataset data = new Dataset(valueBytes, EXPIRY_SECONDS);
    int items = (int) (bytes / (Dataset.KEY_BYTES + valueBytes));
    // The usual temporary folder may be in memory.
    Path disk = Files.createDirectories(Checkout.root().resolve("benchmarks/target"));
    try (ScratchFolder folder = ScratchFolder.in(disk);
        RealServer server = start(cache, folder.path())) {
      try (LoadGenerator load = new LoadGenerator(server.port(), Protocol.RESP, data, SHAPE)) {
        load.run(Traffic.writes(IntStream.range(0, items)));
      }
      long began = System.nanoTime();
      if (server.terminate() != 0) {
        throw new IllegalStateException(cache.label() + " could not save:\n" + server.output());
      }
      double save = (System.nanoTime() - began) / 1e9;
      long fileBytes = Files.size(folder.path().resolve("snapshot"));
      began = System.nanoTime();
      server.restart();
      awaitItems(server, items);
      Times times = new Times(cache.label(), save, (System.nanoTime() - began) / 1e9, fileBytes);
      try (LoadGenerator load = new LoadGenerator(server.port(), Protocol.RESP, data, SHAPE)) {
        if (load.run(Traffic.reads(new SplittableRandom().ints(SAMPLE, 0, items))).hitRatio() < 1) {
          throw new IllegalStateException(cache.label() + " has lost items");
        }
      }
      System.err.printf("%,d values of %d B: %s%n", items, valueBytes, times);
      return times;
    }
  }

  /** The values are random, so Valkey is fastest without compression. */
  private RealServer start(Cache cache, Path folder) {
    return cache == Cache.RINGWAY
        ? Launcher.node("--memory", ((bytes >> 20) * 3 / 2) + "m", "--snapshot-dir", "" + folder)
        : RealServer.valkey(
            "--dir",
            "" + folder,
            "--dbfilename",
            "snapshot",
            "--save",
            "86400 1",
            "--rdbcompression",
            "no",
            "--disable-thp",
            "no");
  }

  private static void awaitItems(RealServer server, int items) {
    try (Wire wire = Wire.to(server.port())) {
      String size = wire.call("DBSIZE");
      while (size.startsWith("-LOADING")) {
        LockSupport.parkNanos(5_000_000);
        size = wire.call("DBSIZE");
      }
      if (!size.equals(":" + items + "\r\n")) {
        throw new IllegalStateException(
            "%d items were saved, and %s restored".formatted(items, size.strip()));
      }
    }
  }
}
