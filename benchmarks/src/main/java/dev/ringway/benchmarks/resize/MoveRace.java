package dev.ringway.benchmarks.resize;

import static dev.ringway.benchmarks.resize.ResizeSuite.KEYS;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A resize with no rate limit and no clients, beside the resharding of a Valkey cluster. */
record MoveRace(Options options) {
  private record Measure(String name, Unit unit, ToDoubleFunction<Move> of, double target) {}

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("move-rate", Unit.KEYS_PER_SECOND, Move::keysPerSecond, 2),
          new Measure("command-time", Unit.SECONDS, move -> move.command().seconds(), 1),
          new Measure("cpu-per-key", Unit.CPU_MICROSECONDS_PER_KEY, Move::cpuMicrosPerKey, 1));

  private static final String PIPELINED = "valkey-cli-pipeline";
  private static final String ATOMIC = "valkey-cli-atomic";
  private static final String ATOMIC_FLAG = "--cluster-use-atomic-slot-migration";

  /** A slot holds about 61 keys, and a batch never spans two, so a larger one gains nothing. */
  private static final List<Integer> PIPELINES = List.of(10, 100, 1000);

  private static final List<Integer> QUICK_PIPELINES = List.of(100);

  private interface Resize {
    Move run() throws IOException;
  }

  private record Side(String name, String variant, Resize resize, List<Move> moves) {
    Side(String name, String variant, Resize resize) {
      this(name, variant, resize, new ArrayList<>());
    }

    Move run(String purpose) throws IOException {
      Move move = resize.run();
      System.err.printf("%-8s %s: %s %s%n", purpose, move.describe(), name, variant);
      return move;
    }

    Figure figure(Measure measure) {
      long keys = Math.round(Median.of(moves, Move::keys));
      return Samples.median(
          name, moves, measure.of(), Map.of("variant", variant, "keys_moved", keys));
    }
  }

  List<Row> run(List<Cache> backends) throws IOException {
    String[] figures = MEASURES.stream().map(Measure::name).toArray(String[]::new);
    Map<Cache, Side> ours = new LinkedHashMap<>();
    for (Cache backend : backends) {
      if (ResizeSuite.wantsAny(options, backend, figures)) {
        ours.put(backend, new Side("router", "over " + backend.label(), () -> grow(backend)));
      }
    }
    if (ours.isEmpty()) {
      return List.of();
    }
    List<Side> peers = peers();
    List<Side> order = new ArrayList<>(ours.values());
    order.addAll(peers);
    for (int round = 1; round <= options.rounds(); round++) {
      for (Side side : order) {
        side.moves().add(side.run("round " + round));
      }
      Collections.reverse(order);
    }
    List<Row> rows = new ArrayList<>();
    for (Measure measure : MEASURES) {
      ours.forEach((backend, side) -> rows.add(row(measure, backend, side, peers)));
    }
    return rows;
  }

  private Move grow(Cache backend) throws IOException {
    try (Ring ring = new Ring(backend, KEYS)) {
      ring.fillAndWarmUp(options.warmup());
      System.err.printf("Growing over %s, pid %d%n", backend.label(), ring.router().pid());
      Move move = ring.growAtFullSpeed();
      ring.verify();
      return move;
    }
  }

  private List<Side> peers() throws IOException {
    List<Side> peers = new ArrayList<>();
    if (canRun(PIPELINED)) {
      peers.add(
          fastest(
              (options.quick() ? QUICK_PIPELINES : PIPELINES)
                  .stream()
                      .map(size -> reshard(PIPELINED, "--cluster-pipeline", "" + size))
                      .toList()));
    }
    if (canRun(ATOMIC)) {
      peers.add(reshard(ATOMIC, ATOMIC_FLAG));
    }
    return peers;
  }

  private boolean canRun(String peer) {
    return options.wantsPeer(peer)
        && options.has(Cache.VALKEY.program())
        && options.has(ValkeyCluster.PROGRAM);
  }

  private static Side reshard(String name, String... flags) {
    return new Side(name, String.join(" ", flags), () -> ValkeyCluster.grow(KEYS, List.of(flags)));
  }

  private static Side fastest(List<Side> variants) throws IOException {
    record Heat(Side side, double keysPerSecond) {}
    if (variants.size() == 1) {
      return variants.get(0);
    }
    List<Heat> heats = new ArrayList<>();
    for (Side variant : variants) {
      heats.add(new Heat(variant, variant.run("heat").keysPerSecond()));
    }
    return Collections.max(heats, Comparator.comparingDouble(Heat::keysPerSecond)).side();
  }

  private static Row row(Measure measure, Cache backend, Side ours, List<Side> peers) {
    return new Row(
        ResizeSuite.rowName(measure.name(), backend),
        measure.unit(),
        ours.figure(measure),
        peers.stream().map(peer -> peer.figure(measure)).toList(),
        measure.target());
  }
}
