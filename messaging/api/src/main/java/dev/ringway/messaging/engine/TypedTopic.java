package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.MessageSource;
import dev.ringway.messaging.OutgoingMessage;
import dev.ringway.messaging.Topic;
import dev.ringway.messaging.spi.Destination;

/** A topic with its codec. */
record TypedTopic<T>(Engine engine, Destination destination, Codec<T> codec, Counters counters)
    implements Topic<T> {
  @Override
  public String name() {
    return destination.name();
  }

  @Override
  public OutgoingMessage message(T value) {
    return new Draft(engine, destination, counters, codec.encode(value));
  }

  @Override
  public MessageSource<T> subscription(String name) {
    return new Source<>(engine, Destination.subscription(name(), Checks.name(name)), codec);
  }
}
