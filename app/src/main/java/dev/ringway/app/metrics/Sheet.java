package dev.ringway.app.metrics;

import dev.ringway.app.admin.Content;
import dev.ringway.pool.Latency;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The samples of one scrape. Names get the prefix {@code ringway_} here. */
public final class Sheet {
  static final int MAX_SERIES_OF_A_METRIC = 2000;

  private static final String PREFIX = "ringway_";

  private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
  private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
  private final Map<String, HistogramSnapshot.Builder> histograms = new HashMap<>();
  private final Map<String, Set<Labels>> series = new HashMap<>();
  private int dropped;

  Sheet() {}

  /** Takes a name and a value for each label. */
  Row row(String... labels) {
    return new Row(Labels.of(labels));
  }

  /** The samples that share their labels. */
  final class Row {
    private final Labels labels;

    private Row(Labels labels) {
      this.labels = labels;
    }

    /** The library adds {@code _total} to the name. */
    void counter(String name, Number total, String help) {
      if (hasRoom(name, labels)) {
        counters
            .computeIfAbsent(name, it -> CounterSnapshot.builder().name(PREFIX + it).help(help))
            .dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(total.doubleValue())
                    .build());
      }
    }

    void gauge(String name, Number value, String help) {
      if (hasRoom(name, labels)) {
        gauges
            .computeIfAbsent(name, it -> GaugeSnapshot.builder().name(PREFIX + it).help(help))
            .dataPoint(
                GaugeDataPointSnapshot.builder().labels(labels).value(value.doubleValue()).build());
      }
    }

    void flag(String name, boolean holds, String help) {
      gauge(name, holds ? 1 : 0, help);
    }

    void histogram(String name, Latency latency, String help) {
      if (hasRoom(name, labels)) {
        histograms
            .computeIfAbsent(name, it -> HistogramSnapshot.builder().name(PREFIX + it).help(help))
            .dataPoint(
                HistogramDataPointSnapshot.builder()
                    .labels(labels)
                    .classicHistogramBuckets(bucketsOf(latency))
                    .sum(latency.sumSeconds())
                    .build());
      }
    }
  }

  /** The library takes the count of each range, and adds them up again. */
  private static ClassicHistogramBuckets bucketsOf(Latency latency) {
    ClassicHistogramBuckets.Builder ranges = ClassicHistogramBuckets.builder();
    long below = 0;
    for (Latency.Bucket bucket : latency.buckets()) {
      ranges.bucket(bucket.upToSeconds(), bucket.count() - below);
      below = bucket.count();
    }
    return ranges.bucket(Double.POSITIVE_INFINITY, latency.count() - below).build();
  }

  /** A server may be listed twice, and Prometheus refuses a series that comes twice. */
  private boolean hasRoom(String name, Labels labels) {
    Set<Labels> taken = series.computeIfAbsent(name, it -> new HashSet<>());
    if (taken.size() == MAX_SERIES_OF_A_METRIC) {
      dropped++;
      return false;
    }
    return taken.add(labels);
  }

  Content finish() {
    row().gauge("scrape_dropped_series", dropped, "Series left out for the limit on each metric.");
    List<MetricSnapshot> all = new ArrayList<>();
    counters.values().forEach(metric -> all.add(metric.build()));
    gauges.values().forEach(metric -> all.add(metric.build()));
    histograms.values().forEach(metric -> all.add(metric.build()));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create()
          .write(text, new MetricSnapshots(all), EscapingScheme.UNDERSCORE_ESCAPING);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return new Content(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray(), Map.of());
  }
}
