package dev.ringway.benchmarks.resize;

import static dev.ringway.benchmarks.resize.ResizeSuite.KEYS;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Usage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A resize of ten million keys beside one of a million, with no rate limit and no clients. */
record Scale(Cache backend, Options options) {
  private record Run(Move move, double residentMib, int heapMib) {}

  /**
   * A figure of the larger run.
   *
   * @param growth how many times the smaller run's it may be
   */
  private record Measure(String name, Unit unit, ToDoubleFunction<Run> of, int growth) {}

  private static final int FACTOR = 10;
  private static final int MOST_ROUNDS = 3;

  /** Allows 15% for noise. */
  private static final double TARGET = 1 / 1.15;

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("10m-command", Unit.SECONDS, run -> run.move().command().seconds(), FACTOR),
          new Measure("10m-step", Unit.SECONDS, run -> run.move().step().seconds(), FACTOR),
          new Measure("10m-resident", Unit.MIB, Run::residentMib, 1),
          new Measure("10m-heap", Unit.MIB, Run::heapMib, 1));

  List<Row> run() throws IOException {
    String[] figures = MEASURES.stream().map(Measure::name).toArray(String[]::new);
    if (!ResizeSuite.wantsAny(options, backend, figures)) {
      return List.of();
    }
    List<Run> small = new ArrayList<>();
    List<Run> large = new ArrayList<>();
    for (int round = 1; round <= Math.min(options.rounds(), MOST_ROUNDS); round++) {
      small.add(grow(KEYS, round));
      large.add(grow(FACTOR * KEYS, round));
    }
    return MEASURES.stream().map(measure -> row(measure, small, large)).toList();
  }

  private Run grow(int keys, int round) throws IOException {
    try (Ring ring = new Ring(backend, keys)) {
      ring.fillAndWarmUp(options.warmup());
      System.err.printf("Growing over %s, pid %d%n", backend.label(), ring.router().pid());
      Usage.resetPeak(ring.router());
      Move move = ring.growAtFullSpeed();
      double residentMib = Usage.peakResidentBytes(ring.router()) / (double) (1 << 20);
      Run run = new Run(move, residentMib, ring.logOfChange().peakHeapMib());
      ring.verify();
      System.err.printf(
          "round %-2d %s, resident %.0f MiB, heap %d MiB%n",
          round, move.describe(), residentMib, run.heapMib());
      return run;
    }
  }

  private Row row(Measure measure, List<Run> small, List<Run> large) {
    Figure allowed =
        Samples.median(
            measure.growth() == 1 ? "1m" : measure.growth() + "x-1m",
            small,
            run -> measure.growth() * measure.of().applyAsDouble(run),
            Map.of());
    return new Row(
        ResizeSuite.rowName(measure.name(), backend),
        measure.unit(),
        Samples.median("10m", large, measure.of(), Map.of()),
        List.of(allowed),
        TARGET);
  }
}
