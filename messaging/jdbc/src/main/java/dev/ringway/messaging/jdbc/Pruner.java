package dev.ringway.messaging.jdbc;

import java.time.Duration;
import javax.sql.DataSource;

/** Deletes rows whose {@code recorded_at} is past a retention, in transactions of bounded size. */
final class Pruner {
  private static final int ROWS_AT_ONCE = 5_000;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_RETENTION = Duration.ofDays(3650);

  private Pruner() {}

  static Repeater start(DataSource database, String table, String keyColumns, Duration retention) {
    if (retention.toSeconds() < 1 || retention.compareTo(LONGEST_RETENTION) > 0) {
      throw new IllegalArgumentException(
          "the retention is %s; use 1 second to 10 years".formatted(retention));
    }
    // The age is asked twice, since a row may be renewed while the statement waits for its lock.
    String sql =
        "DELETE FROM %1$s WHERE %3$s AND (%2$s) IN (SELECT %2$s FROM %1$s WHERE %3$s FETCH FIRST %4$d ROWS ONLY)"
            .formatted(table, keyColumns, "recorded_at < " + Sql.MILLIS_FROM_NOW, ROWS_AT_ONCE);
    long ago = -retention.toMillis();
    return new Repeater(
        table.replace('_', '-') + "-pruner",
        retention.compareTo(LONGEST_PAUSE) < 0 ? retention : LONGEST_PAUSE,
        () -> Sql.inTransaction(database, it -> Sql.update(it, sql, ago, ago)) == ROWS_AT_ONCE);
  }
}
