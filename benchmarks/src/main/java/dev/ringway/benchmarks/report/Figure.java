package dev.ringway.benchmarks.report;

import java.util.Map;

/**
 * One side's result in one row.
 *
 * @param details what else was measured, by its name in the JSON
 */
public record Figure(String name, double value, Map<String, Object> details) {
  // The details that the table shows too.
  public static final String P99 = "p99_us";
  public static final String P999 = "p999_us";

  public Figure(String name, double value) {
    this(name, value, Map.of());
  }
}
