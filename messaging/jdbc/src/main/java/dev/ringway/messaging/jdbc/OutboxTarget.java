package dev.ringway.messaging.jdbc;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.MessageTarget;
import dev.ringway.messaging.Messaging;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A queue or a topic, as a transaction sees it. */
public final class OutboxTarget<T> {
  private final Destination destination;
  private final Codec<T> codec;
  private final MessageTarget<byte[]> target;
  private final BacklogLimit limit;

  OutboxTarget(Destination destination, Codec<T> codec, Messaging messaging, BacklogLimit limit) {
    this.destination = destination;
    this.codec = codec;
    this.limit = limit;
    target = destination.in(messaging);
  }

  /** Adds a message that has no order among others. */
  public String add(Connection transaction, T value) throws SQLException {
    return add(transaction, null, value);
  }

  /**
   * Adds a message that is sent if the transaction commits, after those with its key that were
   * committed before this call or added earlier in this transaction.
   *
   * @return the message's id
   * @throws IllegalStateException if the connection commits automatically
   * @throws dev.ringway.messaging.BrokerFullException if the outbox's backlog is at its limit
   */
  public String add(Connection transaction, @Nullable String key, T value) throws SQLException {
    Sql.requireTransaction(transaction);
    Event event = new Event(destination, key, UUID.randomUUID().toString(), codec.encode(value));
    // What could never be sent is refused now, while the transaction can still roll back.
    event.asMessageTo(target);
    limit.check(transaction);
    StoredEvents.add(transaction, event);
    return event.id();
  }
}
