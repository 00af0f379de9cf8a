package dev.ringway.messaging;

import dev.ringway.client.codec.Codec;
import java.util.concurrent.CompletableFuture;

/** A queue or a topic, as its producers see it. */
public interface MessageTarget<T> {
  String name();

  Codec<T> codec();

  /**
   * Starts a message that needs more than a key: an id of your own, or a result.
   *
   * @throws MessageTooLargeException if the encoded value is over the limit
   */
  OutgoingMessage message(T value);

  /** Sends a message that has no order among others. See {@link OutgoingMessage#send}. */
  default CompletableFuture<String> send(T value) {
    return message(value).send();
  }

  /** Sends a message that is handled after the earlier ones with its key. */
  default CompletableFuture<String> send(String key, T value) {
    return message(value).key(key).send();
  }
}
