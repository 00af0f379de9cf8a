package dev.ringway.messaging.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;

/**
 * Remembers the version of the last write of each key, so that a message that is redelivered or
 * replayed cannot put an older write over a newer one. It remembers deleted keys too.
 */
public final class KeyVersions implements AutoCloseable {
  private static final Schema SCHEMA = new Schema("key_versions");
  private static final String ADD =
      """
      INSERT INTO ringway_key_versions (scope, item) SELECT CAST(? AS VARCHAR), CAST(? AS VARCHAR)
      WHERE NOT EXISTS (SELECT 1 FROM ringway_key_versions WHERE scope = ? AND item = ?)
      """;
  private static final String ADVANCE =
      """
      UPDATE ringway_key_versions SET version = ?, recorded_at = CURRENT_TIMESTAMP
      WHERE scope = ? AND item = ? AND version < ?
      """;
  private static final String READ =
      "SELECT version FROM ringway_key_versions WHERE scope = ? AND item = ?";

  private final DataSource database;
  private final Repeater pruner;

  private KeyVersions(DataSource database, Duration retention) {
    this.database = database;
    pruner = Pruner.start(database, "ringway_key_versions", "scope, item", retention);
  }

  /** Creates the table if it is missing. A key is forgotten this long after its last write. */
  public static KeyVersions open(DataSource database, Duration retention) throws SQLException {
    SCHEMA.install(database);
    return new KeyVersions(database, retention);
  }

  /** Returns the SQL that creates the table, for a migration. */
  public static String schema() {
    return SCHEMA.script();
  }

  /**
   * In one transaction, records the versions that are higher than any before, and gives their keys
   * to the writer, if there are any. Others who write those keys wait meanwhile.
   *
   * @param scope sets the keys apart from those of other users of the table
   * @param versions above zero, by keys of up to 255 characters
   */
  public void advance(
      String scope, Map<String, Long> versions, TransactionalHandler<Set<String>> writer)
      throws Exception {
    Sql.inTransaction(
        database,
        transaction -> {
          Set<String> newer = record(transaction, scope, versions);
          if (!newer.isEmpty()) {
            Sql.handle(transaction, writer, newer);
          }
          return newer;
        });
  }

  private static Set<String> record(Connection transaction, String scope, Map<String, Long> given)
      throws SQLException {
    List<Map.Entry<String, Long>> sorted =
        given.entrySet().stream().sorted(Map.Entry.comparingByKey()).toList();
    Sql.insertMissing(
        transaction,
        ADD,
        sorted.stream().map(it -> List.of(scope, it.getKey(), scope, it.getKey())).toList());
    int[] advanced =
        Sql.batch(
            transaction,
            ADVANCE,
            sorted.stream()
                .map(it -> List.of(it.getValue(), scope, it.getKey(), it.getValue()))
                .toList());
    Set<String> newer = new HashSet<>();
    for (int i = 0; i < advanced.length; i++) {
      String key = sorted.get(i).getKey();
      if (advanced[i] != 0) {
        newer.add(key);
      } else if (read(transaction, scope, key) == 0) {
        throw new SQLException("a key's version was pruned while it was written; try again");
      }
    }
    return newer;
  }

  /** Returns the version of the key's last write, or zero if none is remembered. */
  public long of(String scope, String key) throws SQLException {
    return Sql.inTransaction(database, transaction -> read(transaction, scope, key));
  }

  private static long read(Connection connection, String scope, String key) throws SQLException {
    return Sql.query(connection, READ, row -> row.getLong(1), scope, key).stream()
        .findAny()
        .orElse(0L);
  }

  /** Stops deleting old versions. The data source stays open. */
  @Override
  public void close() {
    pruner.close();
  }
}
