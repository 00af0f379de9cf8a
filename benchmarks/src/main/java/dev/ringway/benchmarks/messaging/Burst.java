package dev.ringway.benchmarks.messaging;

import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.brokers.BrokerKind;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Sends ten times what a consumer may write to PostgreSQL, and watches both ends. */
record Burst(BrokerKind kind) implements MessagingSuite.Experiment {
  private static final int LIMIT = 200;
  private static final int STEADY_RATE = LIMIT * 9 / 10;
  private static final int BURST_RATE = LIMIT * 10;
  private static final Duration STEADY = Duration.ofSeconds(2);
  private static final Duration BURST = Duration.ofMillis(500);

  private static final String BUSIEST_SECOND =
      """
      select max(count) from (
        select count(*) over (order by at range between current row and '999999 us' following)
        from writes
      ) seconds
      """;

  @Override
  public List<String> rowNames() {
    return List.of(
        "burst-p50/" + kind.scheme(),
        "burst-p99/" + kind.scheme(),
        "burst-writes/" + kind.scheme());
  }

  @Override
  public List<Row> run(BrokerKind.Running broker) throws SQLException {
    Tally tally = new Tally();
    try (Postgres postgres = Postgres.start();
        Connection database = DriverManager.getConnection(postgres.url());
        Statement sql = database.createStatement();
        PreparedStatement write = database.prepareStatement("insert into writes default values");
        Messaging messaging = Messaging.connect(broker.url())) {
      sql.execute("create table writes (at timestamptz default clock_timestamp())");
      MessageQueue<byte[]> queue = messaging.queue("burst", Codecs.bytes());
      queue
          .consumer()
          .rate(LIMIT)
          .start(
              message -> {
                write.executeUpdate();
                tally.handle(message.value());
              });
      queue.send(tally.next()).join();
      tally.awaitHandled();

      Histogram steady = send(queue, tally, STEADY_RATE, STEADY);
      Histogram burst = send(queue, tally, BURST_RATE, BURST);
      long burstEnd = System.nanoTime();
      tally.awaitHandled();
      Map<String, Object> drain =
          Map.of("drained_after_s", (double) (System.nanoTime() - burstEnd) / 1e9);

      List<String> names = rowNames();
      Figure peak = new Figure("ringway", busiestSecond(sql), drain);
      return List.of(
          latency(names.get(0), 50, steady, burst),
          latency(names.get(1), 99, steady, burst),
          new Row(
              names.get(2),
              Unit.WRITES_IN_THE_BUSIEST_SECOND,
              peak,
              List.of(new Figure("limit", LIMIT)),
              1));
    }
  }

  private static Row latency(String name, double percentile, Histogram steady, Histogram burst) {
    Figure ours = new Figure("ringway", (double) burst.getValueAtPercentile(percentile));
    Figure before = new Figure("steady", (double) steady.getValueAtPercentile(percentile));
    return new Row(name, Unit.MICROSECONDS, ours, List.of(before), 0.5);
  }

  /**
   * Sends on a timetable, and returns the microseconds from each send's turn to its confirmation.
   */
  private static Histogram send(
      MessageQueue<byte[]> queue, Tally tally, int rate, Duration length) {
    List<CompletableFuture<Long>> latencies = new ArrayList<>();
    long start = System.nanoTime();
    for (long offset = 0; offset < length.toNanos(); offset += 1_000_000_000 / rate) {
      long due = start + offset;
      while (System.nanoTime() - due < 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      latencies.add(queue.send(tally.next()).thenApply(id -> (System.nanoTime() - due) / 1000));
    }
    Histogram histogram = new Histogram(3);
    latencies.forEach(latency -> histogram.recordValue(latency.join()));
    return histogram;
  }

  private static int busiestSecond(Statement sql) throws SQLException {
    try (ResultSet row = sql.executeQuery(BUSIEST_SECOND)) {
      row.next();
      return row.getInt(1);
    }
  }
}
