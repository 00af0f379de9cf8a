package dev.ringway.messaging;

import dev.ringway.client.codec.Codec;
import java.util.List;

/** A connection to one broker. Threads share it, and it reconnects by itself. */
public interface Messaging extends AutoCloseable {
  /**
   * Starts from a broker's URL: {@code embedded:FOLDER}, or {@code artemis://}, {@code
   * activemq://}, {@code rabbitmq://} or {@code kafka://} with {@code [USER:PASSWORD@]HOST:PORT}.
   */
  static MessagingBuilder builder(String url) {
    return new MessagingBuilder(url);
  }

  /** Connects with the default settings. */
  static Messaging connect(String url) {
    return builder(url).build();
  }

  /**
   * Returns a queue, which the broker creates at its first use.
   *
   * @param name 1 to 100 ASCII letters, digits, hyphens and underscores
   */
  <T> MessageQueue<T> queue(String name, Codec<T> codec);

  /** Returns a topic, which is named like a queue. */
  <T> Topic<T> topic(String name, Codec<T> codec);

  MessagingAdmin admin();

  /**
   * Returns this connection's counters, one entry for each name used. It does not ask the broker.
   */
  List<MessagingStats> stats();

  /**
   * Closes the consumers, waits for the sends under way, and disconnects. In a handler it returns
   * at once, and the rest happens when the handlers have ended.
   */
  @Override
  void close();
}
