package dev.ringway.benchmarks.report;

import java.util.Locale;

/** What a row's figures count. */
public enum Unit {
  KEYS_PER_CPU_SECOND("%,.0f"),
  REQUESTS_PER_CPU_SECOND("%,.0f"),
  QUERIES_PER_CPU_SECOND("%,.0f"),
  ITEMS_PER_GIB("%,.0f"),
  KEYS_PER_SECOND("%,.0f"),
  REQUESTS_PER_SECOND("%,.0f"),
  MESSAGES_PER_SECOND("%,.0f"),
  WRITES_IN_THE_BUSIEST_SECOND("%,.0f"),
  MISS_RATIO("%.4f"),
  POINTS_OF_HIT_RATE("%.2f"),
  MICROSECONDS("%,.0f"),
  CPU_MICROSECONDS_PER_KEY("%.1f"),
  BALANCER_BYTES_PER_PAGE("%,.0f"),
  CPU_MICROSECONDS_PER_REQUEST("%.1f"),
  ROUND_TRIPS_PER_REQUEST("%.2f"),
  SECONDS("%.2f"),
  MIB("%,.0f");

  /** A smaller drop of the hit rate counts as this much, so that a ratio is always finite. */
  private static final double LEAST_POINTS = 0.01;

  private final String format;

  Unit(String format) {
    this.format = format;
  }

  /** Returns how many times better the first figure is than the second. */
  double advantage(double figure, double other) {
    return switch (this) {
      case KEYS_PER_CPU_SECOND,
          QUERIES_PER_CPU_SECOND,
          REQUESTS_PER_CPU_SECOND,
          ITEMS_PER_GIB,
          MESSAGES_PER_SECOND,
          REQUESTS_PER_SECOND,
          KEYS_PER_SECOND ->
          figure / other;
      case MISS_RATIO,
          WRITES_IN_THE_BUSIEST_SECOND,
          MICROSECONDS,
          CPU_MICROSECONDS_PER_KEY,
          CPU_MICROSECONDS_PER_REQUEST,
          ROUND_TRIPS_PER_REQUEST,
          SECONDS,
          MIB ->
          other / figure;
      case BALANCER_BYTES_PER_PAGE -> other / figure;
      case POINTS_OF_HIT_RATE -> other / Math.max(figure, LEAST_POINTS);
    };
  }

  public String format(double figure) {
    return String.format(Locale.ROOT, format, figure);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
