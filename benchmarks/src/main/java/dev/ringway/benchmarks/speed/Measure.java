package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Unit;

/**
 * What a driver's samples count, and which percentile of latency they give.
 *
 * @param tailDetail that percentile's name in the results
 */
record Measure(Unit unit, String noun, String tail, String tailDetail) {
  static final Measure KEYS = new Measure(Unit.KEYS_PER_CPU_SECOND, "keys", "p99.9", Figure.P999);
  static final Measure QUERIES =
      new Measure(Unit.QUERIES_PER_CPU_SECOND, "queries", "mean", "mean_us");
  static final Measure REQUESTS =
      new Measure(Unit.REQUESTS_PER_CPU_SECOND, "requests", "p99", Figure.P99);
}
