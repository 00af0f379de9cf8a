package dev.ringway.messaging;

import dev.ringway.client.codec.Codec;

/** The outcome of a message, as {@link OutgoingMessage#resultTo} delivers it. */
public sealed interface Result<R> {
  /** The handler returned. One that returns nothing gives a value of no bytes. */
  record Success<R>(R value) implements Result<R> {}

  /** The message became a dead letter. A replay may still bring a success. */
  record Failure<R>(String cause) implements Result<R> {}

  /** Returns the codec for a queue or topic of results. */
  static <R> Codec<Result<R>> codec(Codec<R> values) {
    return new ResultCodec<>(values);
  }
}
