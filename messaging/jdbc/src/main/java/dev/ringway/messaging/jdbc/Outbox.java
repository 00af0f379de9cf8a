package dev.ringway.messaging.jdbc;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.Messaging;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Sends a message if and only if a database transaction commits.
 *
 * <p>The transaction stores the message in a table. A relay, in this or any other process, sends it
 * and then deletes it. After a crash between the two it is sent again with the same id, which an
 * {@link Inbox} recognizes. Threads share an outbox.
 */
public final class Outbox implements AutoCloseable {
  private static final Schema SCHEMA = new Schema("outbox");

  /** The messages that wait, and the time since the oldest was added. */
  public record Backlog(long messages, Duration oldestAge) {}

  private final DataSource database;
  private final Messaging messaging;
  private final BacklogLimit limit;
  private final @Nullable Relay relay;

  private Outbox(Builder settings) {
    database = settings.database;
    messaging = settings.messaging;
    limit = new BacklogLimit(settings.maxBacklog);
    relay =
        settings.relays
            ? new Relay(database, messaging, settings.claim, settings.pollInterval)
            : null;
  }

  /** Creates the tables if they are missing, and starts a relay. */
  public static Outbox open(DataSource database, Messaging messaging) throws SQLException {
    return builder(database, messaging).open();
  }

  public static Builder builder(DataSource database, Messaging messaging) {
    return new Builder(database, messaging);
  }

  /** Returns the SQL that creates the tables, for a migration. */
  public static String schema() {
    return SCHEMA.script();
  }

  public <T> OutboxTarget<T> queue(String name, Codec<T> codec) {
    return new OutboxTarget<>(Destination.queue(name), codec, messaging, limit);
  }

  public <T> OutboxTarget<T> topic(String name, Codec<T> codec) {
    return new OutboxTarget<>(Destination.topic(name), codec, messaging, limit);
  }

  public Backlog backlog() throws SQLException {
    return Sql.inTransaction(database, StoredEvents::backlog);
  }

  /** Stops the relay, once the sends under way have ended. Close it before the connections. */
  @Override
  public void close() {
    if (relay != null) {
      relay.close();
    }
  }

  /** Settings for an outbox. */
  public static final class Builder {
    private final DataSource database;
    private final Messaging messaging;
    private Duration claim = Duration.ofSeconds(10);
    private Duration pollInterval = Duration.ofMillis(100);
    private long maxBacklog = 1_000_000;
    private boolean relays = true;

    private Builder(DataSource database, Messaging messaging) {
      this.database = database;
      this.messaging = messaging;
    }

    /**
     * Sets how long a relay that dies or freezes holds up its messages; 10 seconds by default. A
     * live one renews its claim.
     */
    public Builder claim(Duration life) {
      claim = checked("claim", life, 100);
      return this;
    }

    /** Sets how often an idle relay looks for messages; every 100 ms by default. */
    public Builder pollInterval(Duration interval) {
      pollInterval = checked("pollInterval", interval, 1);
      return this;
    }

    /** Refuses messages while this many wait, as counted once a second; 1,000,000 by default. */
    public Builder maxBacklog(long messages) {
      if (messages < 1) {
        throw new IllegalArgumentException("maxBacklog is %d; use 1 or more".formatted(messages));
      }
      maxBacklog = messages;
      return this;
    }

    /** Leaves the sending to other processes. */
    public Builder withoutRelay() {
      relays = false;
      return this;
    }

    /** Creates the tables if they are missing. It does not wait for the broker. */
    public Outbox open() throws SQLException {
      SCHEMA.install(database);
      return new Outbox(this);
    }

    private static Duration checked(String setting, Duration time, long leastMillis) {
      if (time.compareTo(Duration.ofMillis(leastMillis)) < 0 || time.toHours() >= 1) {
        throw new IllegalArgumentException(
            "%s is %s; use at least %d ms and less than an hour"
                .formatted(setting, time, leastMillis));
      }
      return time;
    }
  }
}
