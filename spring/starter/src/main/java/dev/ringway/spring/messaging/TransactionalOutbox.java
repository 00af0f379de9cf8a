package dev.ringway.spring.messaging;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.jdbc.Outbox;
import dev.ringway.messaging.jdbc.OutboxTarget;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.UncategorizedSQLException;

/** Sends messages if and only if the calling thread's Spring transaction commits. */
public final class TransactionalOutbox {
  private final Outbox outbox;
  private final DataSource database;

  TransactionalOutbox(Outbox outbox, DataSource database) {
    this.outbox = outbox;
    this.database = database;
  }

  public <T> Target<T> queue(String name, Codec<T> codec) {
    return new Target<>(outbox.queue(name, codec), database);
  }

  public <T> Target<T> topic(String name, Codec<T> codec) {
    return new Target<>(outbox.topic(name, codec), database);
  }

  /** A queue or a topic. Threads share it. */
  public static final class Target<T> {
    private final OutboxTarget<T> target;
    private final DataSource database;

    private Target(OutboxTarget<T> target, DataSource database) {
      this.target = target;
      this.database = database;
    }

    /** Adds a message that has no order among others. */
    public String add(T value) {
      return add(null, value);
    }

    /**
     * Adds a message that is sent after the earlier ones with its key, and returns its id.
     *
     * @throws IllegalStateException outside a transaction
     */
    public String add(@Nullable String key, T value) {
      try {
        return target.add(CurrentTransaction.on(database), key, value);
      } catch (SQLException failure) {
        throw new UncategorizedSQLException("adding to the outbox", null, failure);
      }
    }
  }
}
