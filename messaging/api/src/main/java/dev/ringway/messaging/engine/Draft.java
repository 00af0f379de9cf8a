package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.MessageTarget;
import dev.ringway.messaging.OutgoingMessage;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.Topic;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A message on its way from a producer to {@link Sends}. */
final class Draft implements OutgoingMessage {
  private final Engine engine;
  private final Destination destination;
  private final Counters counters;
  private final byte[] body;
  private @Nullable String key;
  private @Nullable String id;
  private @Nullable Destination resultTo;

  Draft(Engine engine, Destination destination, Counters counters, byte[] body) {
    this.engine = engine;
    this.destination = destination;
    this.counters = counters;
    this.body = engine.checkSize(body);
  }

  @Override
  public OutgoingMessage key(String key) {
    Checks.between("the key's length", key.length(), 1, Envelope.MAX_KEY);
    this.key = key;
    return this;
  }

  @Override
  public OutgoingMessage id(String id) {
    Checks.between("the id's length", id.length(), 1, Envelope.MAX_ID);
    this.id = id;
    return this;
  }

  @Override
  public OutgoingMessage resultTo(MessageTarget<? extends Result<?>> target) {
    String name = target.name();
    resultTo = target instanceof Topic ? Destination.topic(name) : Destination.queue(name);
    return this;
  }

  @Override
  public CompletableFuture<String> send() {
    String messageId = idOrRandom();
    CompletableFuture<String> confirmed = new CompletableFuture<>();
    Threads.whenDone(
        send(
            messageId,
            resultTo == null ? null : new Envelope.ResultAddress(resultTo, messageId),
            Sends.AT_ONCE),
        (done, failure) ->
            engine.threads.callBack(
                failure == null
                    ? () -> confirmed.complete(messageId)
                    : () -> confirmed.completeExceptionally(failure)));
    return confirmed;
  }

  @Override
  public <R> CompletableFuture<R> request(Codec<R> resultCodec, Duration deadline) {
    if (resultTo != null) {
      throw new IllegalStateException("a result goes to one place; use resultTo or request");
    }
    String messageId = idOrRandom();
    return engine.requests.start(
        destination,
        resultCodec,
        Checks.positive("the deadline", deadline),
        (address, listening) -> send(messageId, address, listening));
  }

  private CompletableFuture<Void> send(
      String messageId, Envelope.@Nullable ResultAddress address, CompletableFuture<Void> ready) {
    byte[] message =
        new Envelope(messageId, key, System.currentTimeMillis(), address, body).encode();
    CompletableFuture<Void> counted = new CompletableFuture<>();
    Threads.whenDone(
        engine.sends.send(destination, key, message, engine.settings.blocks(), ready),
        (done, failure) -> {
          if (failure == null) {
            counters.sent.increment();
            counted.complete(null);
          } else {
            counters.sendFailures.increment();
            counted.completeExceptionally(failure);
          }
        });
    return counted;
  }

  private String idOrRandom() {
    return id != null ? id : UUID.randomUUID().toString();
  }
}
