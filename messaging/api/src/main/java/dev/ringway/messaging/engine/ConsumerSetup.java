package dev.ringway.messaging.engine;

import static java.util.Objects.requireNonNull;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.ConsumerBuilder;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.ReplyingHandler;
import dev.ringway.messaging.RetryPolicy;
import java.time.Duration;

/** Gathers one consumer's settings. */
final class ConsumerSetup<T> implements ConsumerBuilder<T> {
  private final Source<T> source;
  private int concurrency = 1;
  private double rate = Double.POSITIVE_INFINITY;
  private RetryPolicy retry = RetryPolicy.DEFAULT;
  private long maxHeldBytes = 64 << 20;

  ConsumerSetup(Source<T> source) {
    this.source = source;
  }

  @Override
  public ConsumerBuilder<T> concurrency(int calls) {
    concurrency = Checks.between("concurrency", calls, 1, 1024);
    return this;
  }

  @Override
  public ConsumerBuilder<T> rate(double messagesPerSecond) {
    if (Double.isNaN(messagesPerSecond) || messagesPerSecond < 0.001) {
      throw new IllegalArgumentException(
          "rate is %s; use 0.001 or more messages a second".formatted(messagesPerSecond));
    }
    rate = messagesPerSecond;
    return this;
  }

  @Override
  public ConsumerBuilder<T> retry(RetryPolicy policy) {
    retry = policy;
    return this;
  }

  @Override
  public ConsumerBuilder<T> maxHeldBytes(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("maxHeldBytes is %s; use 1 or more".formatted(bytes));
    }
    maxHeldBytes = bytes;
    return this;
  }

  @Override
  public MessageConsumer start(MessageHandler<T> handler) {
    return launch(
        1,
        Duration.ZERO,
        batch -> {
          handler.handle(batch.get(0));
          return Handling.NO_RESULT;
        });
  }

  @Override
  public <R> MessageConsumer startReplying(Codec<R> resultCodec, ReplyingHandler<T, R> handler) {
    return launch(
        1,
        Duration.ZERO,
        batch -> {
          R result = handler.handle(batch.get(0));
          return () -> resultCodec.encode(requireNonNull(result, "the handler returned null"));
        });
  }

  @Override
  public MessageConsumer startBatches(int maxSize, Duration maxWait, BatchHandler<T> handler) {
    Checks.between("maxSize", maxSize, 1, 10_000);
    return launch(
        // One batch must not exceed a whole second's messages.
        (int) Math.min(maxSize, Math.max(1, rate)),
        maxWait.isZero() ? maxWait : Checks.positive("maxWait", maxWait),
        batch -> {
          handler.handle(batch);
          return Handling.NO_RESULT;
        });
  }

  private MessageConsumer launch(int batchSize, Duration batchWait, Handling<T> handling) {
    ConsumerLimits limits =
        new ConsumerLimits(concurrency, rate, batchSize, batchWait, maxHeldBytes);
    return new RunningConsumer(source, limits, retry, handling).start();
  }
}
