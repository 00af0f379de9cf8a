package dev.ringway.messaging;

/** A send found no room, in the broker or among the sends that wait for it. */
public final class BrokerFullException extends MessagingException {
  public BrokerFullException(String message) {
    super(message);
  }
}
