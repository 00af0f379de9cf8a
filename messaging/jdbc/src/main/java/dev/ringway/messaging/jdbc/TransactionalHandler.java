package dev.ringway.messaging.jdbc;

import java.sql.Connection;

/** Works inside a transaction that commits if it returns, and is rolled back if it throws. */
@FunctionalInterface
public interface TransactionalHandler<T> {
  /** It must not commit, roll back or close the connection. */
  void handle(Connection transaction, T input) throws Exception;
}
