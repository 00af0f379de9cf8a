package dev.ringway.writebehind;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.jdbcx.JdbcDataSource;

/** Names by id, in a database of their own. A name has at most 20 characters. */
final class Table {
  final JdbcDataSource source = new JdbcDataSource();
  final List<Map<Long, String>> batches = new CopyOnWriteArrayList<>();
  final AtomicInteger refusals = new AtomicInteger();
  volatile boolean takesWrites = true;

  Table() throws SQLException {
    source.setURL(
        "jdbc:h2:mem:%s;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000".formatted(UUID.randomUUID()));
    run("CREATE TABLE names (id BIGINT PRIMARY KEY, name VARCHAR(20))");
  }

  void run(String sql) throws SQLException {
    try (Connection connection = source.getConnection()) {
      connection.prepareStatement(sql).execute();
    }
  }

  String find(long id) throws SQLException {
    try (Connection connection = source.getConnection()) {
      ResultSet row =
          connection.prepareStatement("SELECT name FROM names WHERE id = " + id).executeQuery();
      return row.next() ? row.getString(1) : null;
    }
  }

  void save(Connection transaction, Map<Long, String> changes) throws SQLException {
    if (!takesWrites) {
      refusals.incrementAndGet();
      throw new SQLException("the database is down", "08006");
    }
    for (Map.Entry<Long, String> change : changes.entrySet()) {
      boolean deletes = change.getValue() == null;
      String sql = deletes ? "DELETE FROM names WHERE id = ?" : "MERGE INTO names VALUES (?, ?)";
      try (PreparedStatement statement = transaction.prepareStatement(sql)) {
        statement.setLong(1, change.getKey());
        if (!deletes) {
          statement.setString(2, change.getValue());
        }
        statement.execute();
      }
    }
    batches.add(changes);
  }
}
