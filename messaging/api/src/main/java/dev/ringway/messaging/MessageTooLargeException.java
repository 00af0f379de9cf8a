package dev.ringway.messaging;

/** An encoded value is over {@link MessagingBuilder#maxMessageBytes}. Nothing was sent. */
public final class MessageTooLargeException extends IllegalArgumentException {
  public MessageTooLargeException(String message) {
    super(message);
  }
}
