package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.OutgoingMessage;
import dev.ringway.messaging.spi.Destination;

/** A queue with its codec. */
final class TypedQueue<T> extends Source<T> implements MessageQueue<T> {
  TypedQueue(Engine engine, String name, Codec<T> codec) {
    super(engine, Destination.queue(Checks.name(name)), codec);
  }

  @Override
  public Codec<T> codec() {
    return codec;
  }

  @Override
  public OutgoingMessage message(T value) {
    return new Draft(engine, destination, counters, codec.encode(value));
  }
}
