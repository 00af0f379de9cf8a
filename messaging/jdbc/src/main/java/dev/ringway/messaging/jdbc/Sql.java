package dev.ringway.messaging.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Transactions and statements, without JDBC's ceremony. */
final class Sql {
  /** The database's time plus a parameter's milliseconds. */
  static final String MILLIS_FROM_NOW =
      "CURRENT_TIMESTAMP + CAST(? AS BIGINT) * INTERVAL '0.001' SECOND";

  private static final String DUPLICATE_KEY = "23505";
  private static final int MAX_LOST_RACES = 10;

  interface Work<T, E extends Exception> {
    T in(Connection transaction) throws E, SQLException;
  }

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Sql() {}

  static <T, E extends Exception> T inTransaction(DataSource database, Work<T, E> work)
      throws E, SQLException {
    try (Connection connection = database.getConnection()) {
      boolean autoCommitted = connection.getAutoCommit();
      connection.setAutoCommit(false);
      T result;
      try {
        result = work.in(connection);
        connection.commit();
      } catch (Throwable failure) {
        try {
          connection.rollback();
          connection.setAutoCommit(autoCommitted);
        } catch (SQLException broken) {
          failure.addSuppressed(broken);
        }
        throw failure;
      }
      connection.setAutoCommit(autoCommitted);
      return result;
    }
  }

  /** Runs the user's code, and throws unless the transaction can still commit. */
  static <T> void handle(Connection transaction, TransactionalHandler<T> handler, T input)
      throws Exception {
    handler.handle(transaction, input);
    // After an error that the handler swallowed, PostgreSQL would answer a commit by rolling back.
    query(transaction, "SELECT 1", row -> true);
  }

  static void requireTransaction(Connection connection) throws SQLException {
    if (connection.getAutoCommit()) {
      throw new IllegalStateException(
          "the connection is in no transaction; pass the one that makes the change, with auto-commit off");
    }
  }

  static int update(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      return statement.executeUpdate();
    }
  }

  /**
   * Runs the statement once for each list of parameters, and returns the rows that each changed.
   */
  static int[] batch(Connection connection, String sql, List<? extends List<?>> parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<?> one : parameters) {
        bind(statement, one.toArray());
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  /**
   * Runs a batch of {@code INSERT ... WHERE NOT EXISTS}. If another transaction is inserting one of
   * the rows, the database waits for its end; if that was a commit, the next try sees the row.
   * Callers sort their rows, so that two batches cannot wait for each other.
   */
  static int[] insertMissing(Connection transaction, String sql, List<? extends List<?>> rows)
      throws SQLException {
    for (int lostRaces = 0; ; lostRaces++) {
      Savepoint before = transaction.setSavepoint();
      try {
        int[] inserted = batch(transaction, sql, rows);
        transaction.releaseSavepoint(before);
        return inserted;
      } catch (SQLException failure) {
        if (!DUPLICATE_KEY.equals(failure.getSQLState()) || lostRaces == MAX_LOST_RACES) {
          throw failure;
        }
        transaction.rollback(before);
      }
    }
  }

  static <T> List<T> query(
      Connection connection, String sql, RowReader<T> reader, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      List<T> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          rows.add(reader.read(result));
        }
      }
      return rows;
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
  }
}
