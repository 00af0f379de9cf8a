package dev.ringway.messaging;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** An encoded message that is about to be sent. It belongs to one thread. */
public interface OutgoingMessage {
  /** Orders it after the earlier messages with this key, which has at most 1,024 characters. */
  OutgoingMessage key(String key);

  /**
   * Replaces the random id with one of 1 to 200 characters. A message that is sent again with the
   * same id is delivered again, and the id lets a handler see that.
   */
  OutgoingMessage id(String id);

  /**
   * Has the outcome sent durably to a queue or topic, with this message's id as its id and key,
   * before this message is acknowledged. The target's codec comes from {@link Result#codec}.
   */
  OutgoingMessage resultTo(MessageTarget<? extends Result<?>> target);

  /**
   * Sends it. The future gives the message's id once the broker has it on disk, or fails by the
   * deadline with a {@link MessagingException}; then the message may still arrive.
   */
  CompletableFuture<String> send();

  /**
   * Sends it, and returns the consumer's result; on a topic, the first subscription's. The future
   * fails with {@link HandlerFailedException} if the message becomes a dead letter, and with {@link
   * ResultTimeoutException} at the deadline, which does not withdraw the message.
   */
  <R> CompletableFuture<R> request(Codec<R> resultCodec, Duration deadline);
}
