package dev.ringway.messaging.jdbc;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageTarget;
import dev.ringway.messaging.Messaging;

/** A queue or a topic, as the outbox's table names it. */
record Destination(String kind, String name) {
  private static final String QUEUE = "queue";

  static Destination queue(String name) {
    return new Destination(QUEUE, name);
  }

  static Destination topic(String name) {
    return new Destination("topic", name);
  }

  MessageTarget<byte[]> in(Messaging messaging) {
    return kind.equals(QUEUE)
        ? messaging.queue(name, Codecs.bytes())
        : messaging.topic(name, Codecs.bytes());
  }
}
