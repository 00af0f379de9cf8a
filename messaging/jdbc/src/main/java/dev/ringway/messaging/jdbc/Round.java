package dev.ringway.messaging.jdbc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.jdbc.StoredEvents.Failure;
import dev.ringway.messaging.jdbc.StoredEvents.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends some events of one shard. Keys go side by side. An event waits until the broker has the one
 * before it of its key, since that could otherwise fail and come again later.
 */
final class Round {
  final Collection<Row> sent = new ConcurrentLinkedQueue<>();
  final Collection<Failure> failed = new ConcurrentLinkedQueue<>();

  private final Messaging messaging;
  private final Executor sender;
  private final long lastStartNanos;
  private final CountDownLatch open;
  private volatile @Nullable Throwable lastFailure;

  /** Starts no send after {@code lastStartNanos}, so a relay that wakes without its claim stops. */
  Round(Messaging messaging, Executor sender, List<Row> rows, long lastStartNanos) {
    this.messaging = messaging;
    this.sender = sender;
    this.lastStartNanos = lastStartNanos;
    open = new CountDownLatch(rows.size());
    Map<List<String>, CompletableFuture<Boolean>> latest = new HashMap<>();
    for (Row row : rows) {
      List<String> sequence = row.event().sequence();
      latest.put(sequence, sendAfter(latest.getOrDefault(sequence, completedFuture(true)), row));
    }
  }

  /** Yields whether the broker has the event. */
  private CompletableFuture<Boolean> sendAfter(CompletableFuture<Boolean> earlier, Row row) {
    return earlier
        .thenComposeAsync(
            isSent ->
                isSent && System.nanoTime() - lastStartNanos < 0
                    ? send(row)
                    : completedFuture(false),
            sender)
        .whenComplete((isSent, relayIsClosed) -> open.countDown());
  }

  private CompletableFuture<Boolean> send(Row row) {
    long began = System.nanoTime();
    return completedFuture(row.event())
        .thenCompose(event -> event.asMessageTo(event.destination().in(messaging)).send())
        .handle(
            (id, failure) -> {
              if (failure == null) {
                sent.add(row);
              } else {
                lastFailure = Objects.requireNonNullElse(failure.getCause(), failure);
                failed.add(new Failure(row, Duration.ofNanos(System.nanoTime() - began)));
              }
              return failure == null;
            });
  }

  boolean endsWithin(Duration limit) throws InterruptedException {
    return open.await(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Nullable Throwable lastFailure() {
    return lastFailure;
  }
}
