package dev.ringway.session.store;

import org.jspecify.annotations.Nullable;

/** The store did not answer, or is full. The response is a 503, and the cookie stays. */
public final class SessionUnavailableException extends SessionException {
  public SessionUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
