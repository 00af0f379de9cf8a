package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.ConsumerBuilder;
import dev.ringway.messaging.MessageSource;
import dev.ringway.messaging.spi.Destination;

/** A subscription, or a queue's consuming side. */
class Source<T> implements MessageSource<T> {
  final Engine engine;
  final Destination destination;
  final Codec<T> codec;
  final Counters counters;

  Source(Engine engine, Destination destination, Codec<T> codec) {
    this.engine = engine;
    this.destination = destination;
    this.codec = codec;
    counters = engine.counters(destination);
  }

  @Override
  public String name() {
    return destination.toString();
  }

  @Override
  public void create() {
    engine.checkOpen();
    engine.broker.create(destination);
  }

  @Override
  public ConsumerBuilder<T> consumer() {
    return new ConsumerSetup<>(this);
  }
}
