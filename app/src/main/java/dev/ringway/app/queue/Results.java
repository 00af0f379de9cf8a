package dev.ringway.app.queue;

import dev.ringway.client.Cache;
import dev.ringway.client.CacheUnavailableException;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codecs;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.http.QueuedResponse;
import dev.ringway.messaging.spi.Daemons;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The results of one queue's requests. Consumers send them to {@code QUEUE-results}, so they need
 * only the broker. Any edge takes them from there into the pool, where all edges look.
 */
final class Results implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Results.class);
  private static final byte[] WAITING = {};
  private static final int CONCURRENCY = 8;
  private static final long RECONNECT_SECONDS = 1;

  /** A result that cannot be stored is dropped when it expires. */
  private static final RetryPolicy UNTIL_EXPIRED =
      new RetryPolicy(Integer.MAX_VALUE, Duration.ofMillis(200), Duration.ofSeconds(5));

  private static final QueuedResponse DONE = QueuedResponse.text(204, "");

  /** The cause is for operators, who find it in the dead letter. */
  private static final QueuedResponse FAILED =
      QueuedResponse.text(500, "500 Internal Server Error: the request could not be handled\n");

  private final Messaging messaging;
  private final MessageQueue<Result<byte[]>> queue;
  private final Cache<String, byte[]> cache;
  private volatile Duration life = QueueSettings.DEFAULT_RESULT_LIFE;
  private volatile boolean isClosed;
  private boolean isCollecting;

  Results(Messaging messaging, RingwayClient client, String requestQueue) {
    this.messaging = messaging;
    queue = messaging.queue(requestQueue + "-results", Result.codec(Codecs.bytes()));
    cache = client.cache(queue.name(), Codecs.bytes()).jitter(0).build();
  }

  MessageQueue<Result<byte[]>> queue() {
    return queue;
  }

  /** The first call begins to collect results, as soon as the broker answers. */
  void keepFor(Duration newLife) {
    life = newLife;
    if (!isCollecting) {
      isCollecting = true;
      collectAfter(0);
    }
  }

  CompletableFuture<Void> expect(String id) {
    return cache.putAsync(id, WAITING, life);
  }

  void forget(String id) {
    CompletableFuture<Void> unused = cache.invalidateAsync(id);
  }

  CompletableFuture<RequestQueue.Progress> find(String id) {
    long errorsBefore = cache.stats().errors();
    return cache
        .getIfPresentAsync(id)
        .thenApply(
            found -> {
              if (found != null) {
                return found.length == 0 ? new RequestQueue.Waiting() : answered(found);
              } else if (cache.stats().errors() != errorsBefore) {
                throw new CacheUnavailableException("the miss may be a server's failure");
              }
              return new RequestQueue.Unknown();
            });
  }

  private static RequestQueue.Progress answered(byte[] stored) {
    QueuedResponse response = QueuedResponse.CODEC.decode(stored);
    return new RequestQueue.Answered(response.status(), response.contentType(), response.body());
  }

  private void collectAfter(long seconds) {
    CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS, Results::inThread)
        .execute(this::collect);
  }

  private void collect() {
    try {
      if (!isClosed) {
        // Unlike a consumer, this logs nothing at each try.
        messaging.admin().ping();
        queue.consumer().concurrency(CONCURRENCY).retry(UNTIL_EXPIRED).start(this::store);
      }
    } catch (MessagingException | IllegalStateException brokerIsDownOrClosed) {
      collectAfter(RECONNECT_SECONDS);
    }
  }

  private void store(Message<Result<byte[]>> result) {
    Duration age = Duration.between(result.sentAt(), Instant.now());
    Duration left = age.isNegative() ? life : life.minus(age);
    if (left.toMillis() > 0) {
      cache.put(result.id(), QueuedResponse.CODEC.encode(responseTo(result.value())), left);
    }
  }

  private QueuedResponse responseTo(Result<byte[]> result) {
    if (!(result instanceof Result.Success<byte[]> success)) {
      return FAILED;
    }
    try {
      return success.value().length == 0 ? DONE : QueuedResponse.CODEC.decode(success.value());
    } catch (IllegalArgumentException other) {
      LOG.warn("A result in {} is no QueuedResponse; have the consumer return one", queue.name());
      return FAILED;
    }
  }

  private static void inThread(Runnable work) {
    Daemons.named("ringway-results").newThread(work).start();
  }

  /** The consumer ends with its connection. */
  @Override
  public void close() {
    isClosed = true;
  }
}
