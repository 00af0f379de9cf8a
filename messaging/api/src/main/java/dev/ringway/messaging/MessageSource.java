package dev.ringway.messaging;

/** A queue or a topic's subscription, as its consumers see it. One of them handles each message. */
public interface MessageSource<T> {
  /** Returns the queue's name, or {@code TOPIC/SUBSCRIPTION}. */
  String name();

  /**
   * Makes sure that the broker has it, as starting a consumer does too. A subscription gets the
   * events that are sent from then on.
   *
   * @throws MessagingException if the broker does not answer in time
   */
  void create();

  ConsumerBuilder<T> consumer();

  /** Starts a consumer with the default settings. */
  default MessageConsumer consume(MessageHandler<T> handler) {
    return consumer().start(handler);
  }
}
