package dev.ringway.app.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.pool.Latency;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private static String scrape(Metrics.Source... sources) {
    return new String(new Metrics(List.of(sources)).scrape().body(), UTF_8);
  }

  @Test
  void anyNameStaysALabelAndComesOnce() {
    Metrics.Source source = sheet -> sheet.row("pool", "a\"} 1\nb\\ü").counter("odd", 3, "Odd.");

    String text = scrape(source, source);

    assertThat(text).containsOnlyOnce("ringway_odd_total{pool=\"a\\\"} 1\\nb\\\\ü\"} 3.0\n");
    ProcessBuilder promtool =
        new ProcessBuilder(Programs.require("promtool").toString(), "check", "metrics");
    assertThat(Finished.run(promtool, text)).isEqualTo(new Finished(0, "", ""));
  }

  @Test
  void aHistogramKeepsItsCounts() {
    Latency latency =
        new Latency(9, 1.5, List.of(new Latency.Bucket(0.1, 2), new Latency.Bucket(1, 7)));

    assertThat(scrape(sheet -> sheet.row().histogram("wait_seconds", latency, "Waits.")))
        .contains("{le=\"0.1\"} 2\n", "{le=\"1.0\"} 7\n", "{le=\"+Inf\"} 9\n", "_sum 1.5\n");
  }

  @Test
  void seriesHaveALimitAndAFailureCostsOnlyItsOwn() {
    String text =
        scrape(
            sheet -> {
              throw new IllegalStateException("planted");
            },
            sheet ->
                IntStream.range(0, Sheet.MAX_SERIES_OF_A_METRIC + 5)
                    .forEach(i -> sheet.row("queue", "q" + i).gauge("many", i, "Many.")));

    assertThat(text.lines().filter(line -> line.startsWith("ringway_many")))
        .hasSize(Sheet.MAX_SERIES_OF_A_METRIC);
    assertThat(text).contains("ringway_scrape_dropped_series 5.0", "ringway_scrape_failures 1.0");
  }
}
