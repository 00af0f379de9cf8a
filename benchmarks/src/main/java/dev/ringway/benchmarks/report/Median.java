package dev.ringway.benchmarks.report;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The figure that stands for several samples. */
public final class Median {
  private Median() {}

  public static <T> double of(List<T> samples, ToDoubleFunction<T> measure) {
    double[] sorted = samples.stream().mapToDouble(measure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
