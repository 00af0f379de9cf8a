package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Traffic;
import java.util.List;

/** A workload. It gives one row for each way in which Ringway is run. */
record Scenario(
    String name, Setup setup, Shape shape, int readPercent, double target, boolean skewed) {
  static final Setup STANDARD = new Setup(1_000_000, 100, 1024, 1);
  private static final Setup LARGE_VALUES = new Setup(40_000, 10_000, 1024, 1);
  private static final Setup FULL = new Setup(2_000_000, 100, 192, 1);
  private static final Setup TWO_THREADS = new Setup(1_000_000, 100, 1024, 2);

  static final Shape SINGLE = new Shape(64, 1, 1);
  static final Shape PIPELINE = new Shape(64, 32, 1);
  static final Shape MULTIGET = new Shape(64, 1, 32);

  static final List<Scenario> ALL =
      List.of(
          new Scenario("one-at-a-time", STANDARD, SINGLE, 90, 1.3),
          new Scenario("pipeline-32", STANDARD, PIPELINE, 90, 2),
          new Scenario("multiget-32", STANDARD, MULTIGET, 90, 2),
          new Scenario("write-heavy", STANDARD, PIPELINE, 10, 1),
          new Scenario("values-10kb", LARGE_VALUES, SINGLE, 90, 1),
          new Scenario("full-cache", FULL, PIPELINE, 50, 1),
          new Scenario("two-threads", TWO_THREADS, PIPELINE, 90, 1));

  Scenario(String name, Setup setup, Shape shape, int readPercent, double target) {
    this(name, setup, shape, readPercent, target, false);
  }

  Scenario withSkew() {
    return new Scenario(name, setup, shape, readPercent, target, true);
  }

  Traffic traffic() {
    return skewed
        ? Traffic.skewed(setup.keys(), readPercent)
        : Traffic.uniform(setup.keys(), readPercent);
  }

  /** Returns whether Ringway is meant to lead here, where the other scenarios ask it to keep up. */
  boolean isHeadline() {
    return target > 1;
  }

  String row(String side) {
    return name + "/" + side;
  }
}
