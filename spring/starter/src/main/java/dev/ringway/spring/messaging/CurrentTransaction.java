package dev.ringway.spring.messaging;

import java.sql.Connection;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The calling thread's Spring transaction. */
final class CurrentTransaction {
  private CurrentTransaction() {}

  /** Returns its connection, which the transaction closes. */
  static Connection on(DataSource database) {
    // In callbacks after its end, a transaction still counts as active. Its synchronization does
    // not.
    if (!TransactionSynchronizationManager.isActualTransactionActive()
        || !TransactionSynchronizationManager.isSynchronizationActive()
        || !TransactionSynchronizationManager.hasResource(database)) {
      throw new IllegalStateException(
          "there is no transaction on the application's DataSource; call this from a @Transactional method, and not after its end");
    }
    return DataSourceUtils.getConnection(database);
  }
}
