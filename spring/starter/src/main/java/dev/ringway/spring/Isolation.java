package dev.ringway.spring;

import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;

import java.sql.SQLException;
import java.util.Map;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.ConcurrentReferenceHashMap;

/** The isolation level of this thread's transaction: its own, or else its database's default. */
final class Isolation {
  private static final boolean HAS_JDBC =
      ClassUtils.isPresent(
          "org.springframework.jdbc.datasource.ConnectionHolder", Isolation.class.getClassLoader());

  /** By data source, since some drivers ask the database each time. */
  private static final Map<Object, Integer> DEFAULTS =
      new ConcurrentReferenceHashMap<>(4, ConcurrentReferenceHashMap.ReferenceType.WEAK);

  private Isolation() {}

  static boolean readsFromASnapshot() {
    Integer declared = TransactionSynchronizationManager.getCurrentTransactionIsolationLevel();
    if (declared != null) {
      return declared >= TRANSACTION_REPEATABLE_READ;
    }
    return HAS_JDBC
        && TransactionSynchronizationManager.getResourceMap().entrySet().stream()
            .anyMatch(bound -> isSnapshotByDefault(bound.getKey(), bound.getValue()));
  }

  private static boolean isSnapshotByDefault(Object dataSource, Object resource) {
    if (!(resource instanceof ConnectionHolder holder) || holder.getConnectionHandle() == null) {
      return false;
    }
    Integer level = DEFAULTS.get(dataSource);
    if (level == null) {
      try {
        level = holder.getConnection().getTransactionIsolation();
      } catch (SQLException unknown) {
        return true;
      }
      DEFAULTS.put(dataSource, level);
    }
    return level >= TRANSACTION_REPEATABLE_READ;
  }
}
