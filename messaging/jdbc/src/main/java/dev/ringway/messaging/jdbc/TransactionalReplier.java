package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.Message;
import java.sql.Connection;

/** A {@link TransactionalHandler} that has a result. */
@FunctionalInterface
public interface TransactionalReplier<T, R> {
  R handle(Connection transaction, Message<T> message) throws Exception;
}
