package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.jdbc.StoredEvents.Row;
import dev.ringway.messaging.spi.Daemons;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves events from the outbox to the broker, one shard after another.
 *
 * <ul>
 *   <li>It sends only under a claim, which it renews for as long as a send is under way.
 *   <li>It deletes only what the broker has confirmed.
 *   <li>It holds no connection and no lock while it waits for the broker.
 * </ul>
 */
final class Relay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
  private static final int RENEWALS_PER_CLAIM = 3;

  private final DataSource database;
  private final Messaging messaging;
  private final Claims claims;
  private final Duration renewal;

  /** A send may wait for room, which must not keep a claim from being renewed. */
  private final ExecutorService sender =
      Executors.newSingleThreadExecutor(Daemons.named("ringway-outbox-sender"));

  private final Repeater repeater;
  private volatile boolean isClosed;
  private boolean isFailing;

  Relay(DataSource database, Messaging messaging, Duration claim, Duration pollInterval) {
    this.database = database;
    this.messaging = messaging;
    claims = new Claims(claim);
    renewal = claim.dividedBy(RENEWALS_PER_CLAIM);
    repeater = new Repeater("ringway-outbox-relay", pollInterval, this::relayEachShard);
  }

  private boolean relayEachShard() throws SQLException, InterruptedException {
    boolean hasSent = false;
    for (int shard : Sql.inTransaction(database, Claims::withWork)) {
      hasSent |= !isClosed && relay(shard);
    }
    return hasSent;
  }

  private boolean relay(int shard) throws SQLException, InterruptedException {
    long lastStartNanos = System.nanoTime() + 2 * renewal.toNanos();
    if (!claim(shard)) {
      return false;
    }
    List<Row> rows = Sql.inTransaction(database, it -> StoredEvents.next(it, shard));
    Round round = new Round(messaging, sender, rows, lastStartNanos);
    while (!round.endsWithin(renewal)) {
      claim(shard);
    }
    Sql.inTransaction(database, transaction -> settle(transaction, shard, round));
    report(round);
    return !round.sent.isEmpty();
  }

  private boolean claim(int shard) throws SQLException {
    return Sql.inTransaction(database, transaction -> claims.take(transaction, shard));
  }

  private boolean settle(Connection transaction, int shard, Round round) throws SQLException {
    StoredEvents.delete(transaction, round.sent);
    StoredEvents.postpone(transaction, round.failed);
    return claims.release(transaction, shard);
  }

  private void report(Round round) {
    Throwable failure = round.lastFailure();
    if (failure != null && !isFailing) {
      LOG.warn("The outbox keeps messages that it cannot send now: {}", failure.getMessage());
    }
    isFailing = failure != null;
  }

  @Override
  public void close() {
    isClosed = true;
    repeater.close();
    sender.shutdown();
  }
}
