package dev.ringway.messaging.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/**
 * The tables of one feature. Their version is a row of {@code ringway_schema}. While that row is
 * there nothing is created, so an application may run without the right to.
 */
record Schema(String feature) {
  private static final int VERSION = 1;

  /** Processes that start together collide, even with IF NOT EXISTS, and one of them wins. */
  private static final int TRIES = 5;

  String script() {
    return statements().stream().collect(Collectors.joining(";\n", "", ";\n"));
  }

  void install(DataSource database) throws SQLException {
    for (int tries = 1; !isInstalled(database); tries++) {
      try {
        Sql.inTransaction(database, this::create);
        return;
      } catch (SQLException failure) {
        if (tries == TRIES) {
          throw new SQLException(
              "cannot create the tables of the %s (%s); check the database, and that its user may create tables, or run schema() as a migration"
                  .formatted(feature, failure.getMessage()),
              failure.getSQLState(),
              failure);
        }
      }
    }
  }

  private boolean isInstalled(DataSource database) throws SQLException {
    List<Integer> versions = Sql.inTransaction(database, this::versions);
    if (!versions.isEmpty() && versions.get(0) != VERSION) {
      throw new SQLException(
          "the tables of the %s have version %d, and this release reads version %d; use the release that wrote them"
              .formatted(feature, versions.get(0), VERSION));
    }
    return !versions.isEmpty();
  }

  private List<Integer> versions(Connection transaction) throws SQLException {
    try {
      String sql = "SELECT version FROM ringway_schema WHERE feature = ?";
      return Sql.query(transaction, sql, row -> row.getInt(1), feature);
    } catch (SQLException noSuchTable) {
      // Any other cause comes up again when the table is created.
      transaction.rollback();
      return List.of();
    }
  }

  private boolean create(Connection transaction) throws SQLException {
    for (String statement : statements()) {
      Sql.update(transaction, statement);
    }
    return true;
  }

  private List<String> statements() {
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE TABLE IF NOT EXISTS ringway_schema (feature VARCHAR(40) PRIMARY KEY, version INTEGER NOT NULL)");
    try (InputStream script = requireNonNull(Schema.class.getResourceAsStream(feature + ".sql"))) {
      statements.addAll(List.of(new String(script.readAllBytes(), UTF_8).split(";\\s*")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    statements.add("INSERT INTO ringway_schema VALUES ('%s', %d)".formatted(feature, VERSION));
    return statements;
  }
}
