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
  private final Broker broker;
  private final Settings settings;
  private final Deadlines deadlines;
  private final Map<Destination, SendWindow> windows = new ConcurrentHashMap<>();
  private volatile boolean closed;

  Sends(Broker broker, Settings settings, Threads threads) {
    this.broker = broker;
    this.settings = settings;
    deadlines = new Deadlines(threads, this::late);
  }

  /** Sends within the destination's window. The future completes on an internal thread. */
  CompletableFuture<Void> send(
      Destination to, @Nullable String key, byte[] message, boolean blocks) {
    long now = System.nanoTime();
    long deadline = now + settings.timeout().toNanos();
    SendWindow window =
        windows.computeIfAbsent(to, unused -> new SendWindow(settings.maxPendingBytes()));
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
    CompletableFuture<Void> sent = start(to, key, message, deadline);
    Threads.whenDone(sent, (done, failure) -> window.leave(size));
    return sent;
  }

  /** Sends for a consumer, which must not wait for room, and whose own limits bound its sends. */
  CompletableFuture<Void> sendNow(Destination to, @Nullable String key, byte[] message) {
    return start(to, key, message, System.nanoTime() + settings.timeout().toNanos());
  }

  /** Refuses further sends, and waits until the others have ended. */
  void close() throws InterruptedException {
    closed = true;
    long deadline = System.nanoTime() + 2 * settings.timeout().toNanos();
    try {
      for (SendWindow window : windows.values()) {
        window.awaitEmpty(deadline);
      }
    } finally {
      deadlines.close();
    }
  }

  private CompletableFuture<Void> start(
      Destination to, @Nullable String key, byte[] message, long deadline) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    deadlines.watch(sent, to, deadline);
    Threads.whenDone(
        handOver(to, key, message, deadline),
        (done, failure) -> {
          if (failure == null) {
            sent.complete(null);
          } else {
            sent.completeExceptionally(Causes.asMessagingException(failure));
          }
        });
    return sent;
  }

  private CompletableFuture<Void> handOver(
      Destination to, @Nullable String key, byte[] message, long deadline) {
    try {
      return closed
          ? CompletableFuture.failedFuture(Engine.closed())
          : broker.send(to, key, message, deadline);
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
