package dev.ringway.messaging;

import org.jspecify.annotations.Nullable;

/** The broker is out of reach, or did not do what was asked. */
public class MessagingException extends RuntimeException {
  public MessagingException(String message) {
    super(message);
  }

  public MessagingException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
