package dev.ringway.messaging;

import dev.ringway.client.codec.Codec;
import java.time.Duration;

/**
 * Settings for one consumer. Its limits are its own: two consumers may do twice as much. Starting
 * throws a {@link MessagingException} if the broker does not answer in time.
 */
public interface ConsumerBuilder<T> {
  /** Sets how many calls of the handler may run at once, up to 1,024. The default is 1. */
  ConsumerBuilder<T> concurrency(int calls);

  /** Spaces out the messages that the handler gets, retries included. The default is no limit. */
  ConsumerBuilder<T> rate(double messagesPerSecond);

  /** Replaces {@link RetryPolicy#DEFAULT}. */
  ConsumerBuilder<T> retry(RetryPolicy policy);

  /**
   * Limits the memory for messages that wait for a retry or behind an earlier one of their key, to
   * 64 MiB by default. At the limit, the consumer takes no more until some are done.
   */
  ConsumerBuilder<T> maxHeldBytes(long bytes);

  MessageConsumer start(MessageHandler<T> handler);

  <R> MessageConsumer startReplying(Codec<R> resultCodec, ReplyingHandler<T, R> handler);

  /**
   * Starts a consumer of batches.
   *
   * @param maxSize up to 10,000
   * @param maxWait how long a message may wait for its batch to fill
   */
  MessageConsumer startBatches(int maxSize, Duration maxWait, BatchHandler<T> handler);
}
