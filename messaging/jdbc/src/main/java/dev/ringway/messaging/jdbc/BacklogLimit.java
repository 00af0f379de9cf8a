package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.BrokerFullException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the outbox's table from filling the database while the broker is away. */
final class BacklogLimit {
  private static final long COUNT_EVERY_NANOS = Duration.ofSeconds(1).toNanos();

  private final long maxMessages;
  private final AtomicLong nextCount = new AtomicLong(System.nanoTime());
  private volatile boolean isReached;

  BacklogLimit(long maxMessages) {
    this.maxMessages = maxMessages;
  }

  void check(Connection transaction) throws SQLException {
    long now = System.nanoTime();
    long due = nextCount.get();
    if (now - due >= 0 && nextCount.compareAndSet(due, now + COUNT_EVERY_NANOS)) {
      isReached = StoredEvents.hasAtLeast(transaction, maxMessages);
    }
    if (isReached) {
      throw new BrokerFullException(
          "%d messages wait in the outbox; see that the broker and a relay run, or raise maxBacklog"
              .formatted(maxMessages));
    }
  }
}
