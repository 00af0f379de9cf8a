package dev.ringway.messaging;

/** A running consumer. */
public interface MessageConsumer extends AutoCloseable {
  /** Lets running handlers finish, and leaves all other messages to the broker. */
  @Override
  void close();
}
