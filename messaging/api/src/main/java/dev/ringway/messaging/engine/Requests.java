package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.HandlerFailedException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.ResultTimeoutException;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Matches results to the requests that wait for them. It starts to listen at the first request. */
final class Requests implements ReceiveLoop.Sink {
  private static final int MAX_WAITING = 100_000;
  private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

  private final Destination replies = Destination.replies(UUID.randomUUID().toString());
  private final Map<String, CompletableFuture<byte[]>> waiting = new ConcurrentHashMap<>();
  private final AtomicLong tickets = new AtomicLong();
  private final Broker broker;
  private final Settings settings;
  private final Threads threads;
  private @Nullable ReceiveLoop loop;
  private volatile boolean closed;

  Requests(Broker broker, Settings settings, Threads threads) {
    this.broker = broker;
    this.settings = settings;
    this.threads = threads;
  }

  <R> CompletableFuture<R> start(
      Destination to,
      Codec<R> codec,
      Duration deadline,
      BiFunction<Envelope.ResultAddress, CompletableFuture<Void>, CompletableFuture<Void>> send) {
    if (waiting.size() >= MAX_WAITING) {
      return CompletableFuture.failedFuture(
          new BrokerFullException(
              "100,000 requests are waiting for results, so this one was not sent"));
    }
    String ticket = Long.toString(tickets.incrementAndGet());
    CompletableFuture<byte[]> reply = new CompletableFuture<>();
    waiting.put(ticket, reply);
    Future<?> alarm =
        threads.after(deadline.toNanos(), () -> reply.completeExceptionally(late(to, deadline)));
    CompletableFuture<R> result = new CompletableFuture<>();
    Threads.whenDone(
        reply,
        (bytes, failure) -> {
          waiting.remove(ticket);
          alarm.cancel(false);
          threads.callBack(
              failure == null
                  ? () -> complete(result, codec, bytes)
                  : () -> result.completeExceptionally(Causes.asMessagingException(failure)));
        });

    Threads.whenDone(
        send.apply(new Envelope.ResultAddress(replies, ticket), listening()),
        (sent, failure) -> {
          if (failure != null) {
            reply.completeExceptionally(failure);
          }
        });
    return result;
  }

  private synchronized CompletableFuture<Void> listening() {
    if (closed) {
      return CompletableFuture.failedFuture(Engine.closed());
    }
    if (loop == null) {
      loop = new ReceiveLoop(broker, replies, this);
      loop.start(/* daemon= */ true);
    }
    return loop.connected();
  }

  @Override
  public int awaitRoom(Duration wait) {
    return 1000;
  }

  @Override
  public void accept(List<Delivery> deliveries) {
    for (Delivery delivery : deliveries) {
      delivery.acknowledge();
      try {
        Envelope envelope = Envelope.decode(delivery.bytes());
        CompletableFuture<byte[]> reply = waiting.get(String.valueOf(envelope.key()));
        if (reply != null) {
          reply.complete(envelope.body());
        }
      } catch (IllegalArgumentException unreadable) {
        LOG.warn("Ignored a result: {}", unreadable.getMessage());
      }
    }
  }

  @Override
  public boolean isFinished() {
    return closed;
  }

  @Override
  public boolean release(Predicate<Delivery> which, Duration patience) {
    return true;
  }

  @Override
  public void revoke(Predicate<Delivery> which) {}

  void close() throws InterruptedException {
    ReceiveLoop running;
    synchronized (this) {
      closed = true;
      running = loop;
    }
    waiting.values().forEach(reply -> reply.completeExceptionally(Engine.closed()));
    if (running != null) {
      running.join(settings.timeout());
    }
  }

  private static <R> void complete(CompletableFuture<R> future, Codec<R> codec, byte[] bytes) {
    try {
      Result<R> result = Result.codec(codec).decode(bytes);
      if (result instanceof Result.Success<R> success) {
        future.complete(success.value());
      } else {
        future.completeExceptionally(
            new HandlerFailedException(((Result.Failure<R>) result).cause()));
      }
    } catch (Throwable undecodable) {
      future.completeExceptionally(
          new MessagingException(
              "cannot decode the result: " + Causes.summary(undecodable), undecodable));
    }
  }

  private static ResultTimeoutException late(Destination to, Duration deadline) {
    return new ResultTimeoutException(
        "no result came from %s within %s ms; the request may still be handled"
            .formatted(to, deadline.toMillis()));
  }
}
