package dev.ringway.messaging.engine;

import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Destination;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives every send a deadline, and holds producers back while the broker lags. */
final class Sends {
  static final CompletableFuture<Void> AT_ONCE = CompletableFuture.completedFuture(null);

  private record Lane(SendWindow window, SendOrder order) {}

  private final Broker broker;
  private final Settings settings;
  private final Deadlines deadlines;
  private final Map<Destination, Lane> lanes = new ConcurrentHashMap<>();
  private volatile boolean closed;

  Sends(Broker broker, Settings settings, Threads threads) {
    this.broker = broker;
    this.settings = settings;
    deadlines = new Deadlines(threads, this::late);
  }

  /**
   * Sends within the destination's window. The future completes on an internal thread.
   *
   * @param ready holds it back, and the later sends with it; if that fails, so does the send
   */
  CompletableFuture<Void> send(
      Destination to,
      @Nullable String key,
      byte[] message,
      boolean blocks,
      CompletableFuture<Void> ready) {
    long now = System.nanoTime();
    long deadline = now + settings.timeout().toNanos();
    Lane lane =
        lanes.computeIfAbsent(
            to, unused -> new Lane(new SendWindow(settings.maxPendingBytes()), new SendOrder()));
    SendWindow window = lane.window();
    int size = message.length;
    try {
      if (!window.enter(size, blocks ? deadline : now)) {
        return CompletableFuture.failedFuture(noRoom(to));
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return CompletableFuture.failedFuture(
          new MessagingException("interrupted while waiting to send to " + to, interrupted));
    }
    CompletableFuture<Void> sent = watched(to, deadline);
    Threads.whenDone(sent, (done, failure) -> window.leave(size));
    if (closed) {
      sent.completeExceptionally(Engine.closed());
      return sent;
    }
    lane.order()
        .enqueue(
            ready,
            () ->
                relay(
                    ready.isCompletedExceptionally() ? ready : handOver(to, key, message, deadline),
                    sent));
    return sent;
  }

  /** Sends for a consumer, which must not wait for room, and whose own limits bound its sends. */
  CompletableFuture<Void> sendNow(Destination to, @Nullable String key, byte[] message) {
    long deadline = System.nanoTime() + settings.timeout().toNanos();
    CompletableFuture<Void> sent = watched(to, deadline);
    relay(
        closed
            ? CompletableFuture.failedFuture(Engine.closed())
            : handOver(to, key, message, deadline),
        sent);
    return sent;
  }

  /** Refuses further sends, and waits until the others have ended. */
  void close() throws InterruptedException {
    closed = true;
    long deadline = System.nanoTime() + 2 * settings.timeout().toNanos();
    try {
      for (Lane lane : lanes.values()) {
        lane.window().awaitEmpty(deadline);
      }
    } finally {
      deadlines.close();
    }
  }

  private CompletableFuture<Void> watched(Destination to, long deadline) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    deadlines.watch(sent, to, deadline);
    return sent;
  }

  private static void relay(CompletableFuture<Void> outcome, CompletableFuture<Void> sent) {
    Threads.whenDone(
        outcome,
        (done, failure) -> {
          if (failure == null) {
            sent.complete(null);
          } else {
            sent.completeExceptionally(Causes.asMessagingException(failure));
          }
        });
  }

  private CompletableFuture<Void> handOver(
      Destination to, @Nullable String key, byte[] message, long deadline) {
    try {
      return broker.send(to, key, message, deadline);
    } catch (RuntimeException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  private MessagingException late(Destination to) {
    MessagingException problem = broker.sendProblem(to).orElse(null);
    String text =
        "%s did not confirm a message for %s within %s ms: %s"
            .formatted(
                settings.url(),
                to,
                settings.timeout().toMillis(),
                problem == null ? "it is down, overloaded or full" : problem.getMessage());
    return problem instanceof BrokerFullException
        ? new BrokerFullException(text)
        : new MessagingException(text, problem);
  }

  private BrokerFullException noRoom(Destination to) {
    return new BrokerFullException(
        "too many messages for %s are waiting for %s, so this one was not sent: %s"
            .formatted(
                to,
                settings.url(),
                broker.sendProblem(to).map(Throwable::getMessage).orElse("send more slowly")));
  }
}
