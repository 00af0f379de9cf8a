package dev.ringway.messaging;

/** A request became a dead letter. The message holds the consumer's cause. */
public final class HandlerFailedException extends MessagingException {
  public HandlerFailedException(String message) {
    super(message);
  }
}
