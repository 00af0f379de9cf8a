package dev.ringway.messaging;

/** A handler throws it to make its message a dead letter at once, when no retry can help. */
public final class PermanentFailureException extends RuntimeException {
  public PermanentFailureException(String message) {
    super(message);
  }

  public PermanentFailureException(String message, Throwable cause) {
    super(message, cause);
  }
}
