package dev.ringway.messaging.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** One relay's rights to send the events of shards. A shard has one holder at a time. */
final class Claims {
  private static final String WITH_WORK =
      """
      SELECT shard FROM ringway_outbox_claims c WHERE (holder IS NULL OR expires_at < CURRENT_TIMESTAMP)
      AND EXISTS (SELECT 1 FROM ringway_outbox e WHERE e.shard = c.shard AND %s) ORDER BY expires_at
      """
          .formatted(StoredEvents.IS_DUE);
  private static final String TAKE =
      """
      UPDATE ringway_outbox_claims SET holder = ?, expires_at = %s
      WHERE shard = ? AND (holder IS NULL OR holder = ? OR expires_at < CURRENT_TIMESTAMP)
      """
          .formatted(Sql.MILLIS_FROM_NOW);
  private static final String RELEASE =
      """
      UPDATE ringway_outbox_claims SET holder = NULL, expires_at = CURRENT_TIMESTAMP
      WHERE shard = ? AND holder = ?
      """;

  private final String holder = UUID.randomUUID().toString();
  private final Duration life;

  Claims(Duration life) {
    this.life = life;
  }

  /** Returns the free shards that have events to send, the longest neglected first. */
  static List<Integer> withWork(Connection connection) throws SQLException {
    return Sql.query(connection, WITH_WORK, row -> row.getInt(1));
  }

  /** Takes or renews the claim, unless another relay holds it. */
  boolean take(Connection transaction, int shard) throws SQLException {
    return Sql.update(transaction, TAKE, holder, life.toMillis(), shard, holder) == 1;
  }

  boolean release(Connection transaction, int shard) throws SQLException {
    return Sql.update(transaction, RELEASE, shard, holder) == 1;
  }
}
