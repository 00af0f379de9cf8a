package dev.ringway.benchmarks.messaging;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.brokers.BrokerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Durable messages per second, a burst, and more consumers, on each broker. */
public record MessagingSuite(Options options) {
  /** Measures some rows on one broker. */
  interface Experiment {
    List<String> rowNames();

    List<Row> run(BrokerKind.Running broker) throws Exception;
  }

  public List<Row> run() {
    System.setProperty("org.slf4j.simpleLogger.log.org.apache", "error");
    List<Row> rows = new ArrayList<>();
    for (BrokerKind kind : BrokerKind.values()) {
      List<Experiment> wanted =
          Stream.<Experiment>of(
                  new Throughput(kind, options), new Burst(kind), new Scaling(kind, options))
              .filter(each -> each.rowNames().stream().anyMatch(options::wantsRow))
              .toList();
      if (!wanted.isEmpty() && (kind != BrokerKind.RABBITMQ || options.has("rabbitmq-server"))) {
        rows.addAll(run(kind, wanted));
      }
    }
    return rows.stream().filter(row -> options.wantsRow(row.name())).toList();
  }

  private static List<Row> run(BrokerKind kind, List<Experiment> experiments) {
    List<Row> rows = new ArrayList<>();
    try (BrokerKind.Running broker = kind.start()) {
      for (Experiment experiment : experiments) {
        rows.addAll(experiment.run(broker));
      }
    } catch (Exception e) {
      throw new IllegalStateException(kind.scheme() + " failed: " + e, e);
    }
    return rows;
  }
}
