package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.RetryPolicy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * The outbox's table. It is always read from its start, never from a remembered position, because
 * transactions commit in another order than they took their positions.
 */
final class StoredEvents {
  /** Of a row {@code e}: neither it, nor its key, nor its destination waits for a retry. */
  static final String IS_DUE =
      """
      (e.retry_at IS NULL OR e.retry_at <= CURRENT_TIMESTAMP) AND NOT EXISTS (
        SELECT 1 FROM ringway_outbox w WHERE w.retry_at > CURRENT_TIMESTAMP
        AND w.message_key = e.message_key AND w.destination = e.destination AND w.kind = e.kind)
      AND NOT EXISTS (
        SELECT 1 FROM ringway_outbox w WHERE w.destination_retry_at > CURRENT_TIMESTAMP
        AND w.destination = e.destination AND w.kind = e.kind)
      """;

  private static final int ROUND_ROWS = 1_000;
  private static final int ROUND_BYTES = 4 << 20;
  private static final int ROWS_PER_FETCH = 50;
  private static final RetryPolicy BACKOFF =
      new RetryPolicy(Integer.MAX_VALUE, Duration.ofMillis(200), Duration.ofSeconds(30));
  private static final String NEXT =
      """
      SELECT position, failures, kind, destination, message_key, message_id, body
      FROM ringway_outbox e WHERE shard = ? AND %s ORDER BY shard, position FETCH FIRST %d ROWS ONLY
      """
          .formatted(IS_DUE, ROUND_ROWS);

  private static final int MAX_PAUSE_FACTOR = 3;

  record Row(long position, int failures, Event event) {}

  /** A send that failed after this long. */
  record Failure(Row row, Duration took) {
    Duration pauseOfKey() {
      return BACKOFF.delayAfter(row.failures + 1);
    }

    /** A full queue holds up each round for a whole timeout, and would leave others no time. */
    Duration pauseOfDestination() {
      return Collections.min(
          List.of(
              took.multipliedBy(Math.min(row.failures + 1, MAX_PAUSE_FACTOR)), BACKOFF.maxDelay()));
    }
  }

  private StoredEvents() {}

  static void add(Connection transaction, Event event) throws SQLException {
    Sql.update(
        transaction,
        "INSERT INTO ringway_outbox (shard, kind, destination, message_key, message_id, body) VALUES (?, ?, ?, ?, ?, ?)",
        event.shard(),
        event.destination().kind(),
        event.destination().name(),
        event.key(),
        event.id(),
        event.body());
  }

  /** Returns the shard's oldest events that are due, as many as one round sends. */
  static List<Row> next(Connection transaction, int shard) throws SQLException {
    try (PreparedStatement query = transaction.prepareStatement(NEXT)) {
      query.setFetchSize(ROWS_PER_FETCH);
      query.setInt(1, shard);
      List<Row> rows = new ArrayList<>();
      try (ResultSet row = query.executeQuery()) {
        long bytes = 0;
        while (bytes < ROUND_BYTES && row.next()) {
          Destination to = new Destination(row.getString(3), row.getString(4));
          Event event = new Event(to, row.getString(5), row.getString(6), row.getBytes(7));
          rows.add(new Row(row.getLong(1), row.getInt(2), event));
          bytes += event.body().length;
        }
      }
      return rows;
    }
  }

  static void delete(Connection transaction, Collection<Row> sent) throws SQLException {
    Sql.batch(
        transaction,
        "DELETE FROM ringway_outbox WHERE position = ?",
        sent.stream().map(row -> List.of(row.position())).toList());
  }

  static void postpone(Connection transaction, Collection<Failure> failed) throws SQLException {
    Sql.batch(
        transaction,
        "UPDATE ringway_outbox SET failures = failures + 1, retry_at = %1$s, destination_retry_at = %1$s WHERE position = ?"
            .formatted(Sql.MILLIS_FROM_NOW),
        failed.stream()
            .map(
                it ->
                    List.of(
                        it.pauseOfKey().toMillis(),
                        it.pauseOfDestination().toMillis(),
                        it.row.position))
            .toList());
  }

  static boolean hasAtLeast(Connection connection, long rows) throws SQLException {
    String sql = "SELECT 1 FROM ringway_outbox OFFSET ? ROWS FETCH FIRST 1 ROW ONLY";
    return !Sql.query(connection, sql, row -> true, rows - 1).isEmpty();
  }

  static Outbox.Backlog backlog(Connection connection) throws SQLException {
    return Sql.query(
            connection,
            "SELECT COUNT(*), COALESCE(MIN(recorded_at), CURRENT_TIMESTAMP), CURRENT_TIMESTAMP FROM ringway_outbox",
            row ->
                new Outbox.Backlog(
                    row.getLong(1),
                    Duration.between(
                        row.getObject(2, OffsetDateTime.class),
                        row.getObject(3, OffsetDateTime.class))))
        .get(0);
  }
}
