package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** One entrant's samples in a race. */
final class Results {
  private final Entrant entrant;
  private final List<Sample> samples = new ArrayList<>();

  Results(Entrant entrant) {
    this.entrant = entrant;
  }

  Entrant entrant() {
    return entrant;
  }

  void add(Sample sample) {
    samples.add(sample);
  }

  Figure median(Measure measure) {
    Map<String, Object> details = new HashMap<>();
    details.put("variant", entrant.variant());
    details.put("samples", samples.stream().map(s -> Math.round(s.keysPerCpuSecond())).toList());
    details.put(measure.noun() + "_per_second", Math.round(median(Sample::keysPerSecond)));
    details.put("busy_percent", Math.round(median(Sample::busyPercent)));
    details.put(measure.tailDetail(), Math.round(median(Sample::tailMicros)));
    samples.stream()
        .flatMapToDouble(sample -> sample.hitRatio().stream())
        .average()
        .ifPresent(hitRatio -> details.put("hit_ratio", hitRatio));
    return new Figure(entrant.name(), Math.rint(median(Sample::keysPerCpuSecond)), details);
  }

  private double median(ToDoubleFunction<Sample> quantity) {
    return Median.of(samples, quantity);
  }
}
