package dev.ringway.spring.messaging;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.ReplyingHandler;
import dev.ringway.messaging.jdbc.Inbox;
import java.sql.Connection;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;

/** Wraps handlers in a Spring transaction that records their messages in the inbox. */
record OnceHandlers(Inbox inbox, DataSource database, PlatformTransactionManager transactions) {
  private interface Work<R> {
    R in(Connection transaction) throws Exception;
  }

  static OnceHandlers from(BeanFactory beans) {
    return new OnceHandlers(
        beans.getBean(Inbox.class),
        beans.getBean(DataSource.class),
        beans.getBean(PlatformTransactionManager.class));
  }

  <T> BatchHandler<T> handling(BatchHandler<T> handler) {
    return batch ->
        inTransaction(it -> inbox.handleIn(it, batch, (same, fresh) -> handler.handle(fresh)));
  }

  <T, R> ReplyingHandler<T, R> replying(Codec<R> results, ReplyingHandler<T, R> handler) {
    return message ->
        inTransaction(it -> inbox.replyIn(it, message, results, (same, m) -> handler.handle(m)));
  }

  /** Unlike {@code @Transactional}, it rolls back for a checked exception too: that is retried. */
  private <R> R inTransaction(Work<R> work) throws Exception {
    TransactionStatus status = transactions.getTransaction(TransactionDefinition.withDefaults());
    R result;
    try {
      result = work.in(CurrentTransaction.on(database));
    } catch (Throwable failure) {
      try {
        transactions.rollback(status);
      } catch (RuntimeException broken) {
        failure.addSuppressed(broken);
      }
      throw failure;
    }
    transactions.commit(status);
    return result;
  }
}
