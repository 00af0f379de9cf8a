package dev.ringway.messaging.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** An empty database of one test, with a table {@code effects} that keeps what handlers did. */
record Database(DataSource source) {
  enum Kind {
    POSTGRES,
    H2
  }

  static Database create(Kind kind, Servers servers) throws SQLException {
    Database database = new Database(kind == Kind.H2 ? h2() : servers.newSchema());
    database.run("CREATE TABLE effects (n INT GENERATED ALWAYS AS IDENTITY, text VARCHAR(100))");
    return database;
  }

  private static DataSource h2() {
    JdbcDataSource h2 = new JdbcDataSource();
    h2.setURL("jdbc:h2:mem:%s;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000".formatted(UUID.randomUUID()));
    return h2;
  }

  static void effect(Connection transaction, String text) throws SQLException {
    Sql.update(transaction, "INSERT INTO effects (text) VALUES (?)", text);
  }

  List<String> effects() throws SQLException {
    return column("SELECT text FROM effects ORDER BY n");
  }

  void run(String sql) throws SQLException {
    Sql.inTransaction(source, it -> Sql.update(it, sql));
  }

  List<String> column(String sql) throws SQLException {
    return Sql.inTransaction(source, it -> Sql.query(it, sql, row -> row.getString(1)));
  }

  Connection begin() throws SQLException {
    Connection connection = source.getConnection();
    connection.setAutoCommit(false);
    return connection;
  }
}
