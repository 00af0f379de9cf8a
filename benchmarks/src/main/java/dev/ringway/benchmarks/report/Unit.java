package dev.ringway.benchmarks.report;

import java.util.Locale;

/** What a row's figures count. */
public enum Unit {
  KEYS_PER_CPU_SECOND("%,.0f"),
  ITEMS_PER_GIB("%,.0f"),
  MISS_RATIO("%.4f");

  private final String format;

  Unit(String format) {
    this.format = format;
  }

  /** Returns how many times better the first figure is than the second. */
  double advantage(double figure, double other) {
    return this == MISS_RATIO ? other / figure : figure / other;
  }

  public String format(double figure) {
    return String.format(Locale.ROOT, format, figure);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
