package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Makes a figure of one side's runs. */
final class Samples {
  private Samples() {}

  static <T> Figure median(
      String name, List<T> runs, ToDoubleFunction<T> measure, Map<String, Object> details) {
    Map<String, Object> all = new HashMap<>(details);
    all.put("samples", runs.stream().map(measure::applyAsDouble).toList());
    return new Figure(name, Median.of(runs, measure), all);
  }
}
