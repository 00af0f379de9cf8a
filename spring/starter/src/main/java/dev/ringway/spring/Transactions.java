package dev.ringway.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/** The way to spring-tx, which an application need not have. */
final class Transactions {
  static final boolean IS_PRESENT =
      ClassUtils.isPresent(
          "org.springframework.transaction.support.TransactionSynchronization",
          Transactions.class.getClassLoader());

  private Transactions() {}

  /** Returns the changes of this thread's transaction, or null if it is in none. */
  static @Nullable Changes current() {
    return IS_PRESENT ? AtTheEnd.join() : null;
  }

  /** Kept among the synchronizations, so that it is suspended and resumed with its transaction. */
  private record AtTheEnd(Changes changes) implements TransactionSynchronization {
    static @Nullable Changes join() {
      if (!TransactionSynchronizationManager.isActualTransactionActive()
          || !TransactionSynchronizationManager.isSynchronizationActive()) {
        return null;
      }
      for (TransactionSynchronization each :
          TransactionSynchronizationManager.getSynchronizations()) {
        if (each instanceof AtTheEnd own) {
          return own.changes;
        }
      }
      Changes changes =
          new Changes(
              TransactionSynchronizationManager.isCurrentTransactionReadOnly(),
              Isolation.readsFromASnapshot() ? new Snapshot(TransactionStarts.ofCurrent()) : null);
      TransactionSynchronizationManager.registerSynchronization(new AtTheEnd(changes));
      return changes;
    }

    /** Last, because a failure here would keep later callbacks from running. */
    @Override
    public int getOrder() {
      return Ordered.LOWEST_PRECEDENCE;
    }

    @Override
    public void savepointRollback(Object savepoint) {
      changes.doubt();
    }

    @Override
    public void afterCommit() {
      changes.commit();
    }

    /** Spring skips {@link #afterCommit} if another callback throws, or the outcome is unknown. */
    @Override
    public void afterCompletion(int status) {
      if (status == STATUS_ROLLED_BACK) {
        changes.rollBack();
        return;
      }
      if (status == STATUS_UNKNOWN) {
        changes.doubt();
      }
      changes.commit();
    }
  }
}
