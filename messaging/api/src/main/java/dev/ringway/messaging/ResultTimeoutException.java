package dev.ringway.messaging;

/** No result came by a request's deadline. The request may have been handled, or may still be. */
public final class ResultTimeoutException extends MessagingException {
  public ResultTimeoutException(String message) {
    super(message);
  }
}
