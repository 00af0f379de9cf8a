package dev.ringway.session.store;

import org.jspecify.annotations.Nullable;

/**
 * The session is too large, or holds an object that cannot be stored. The response is a 500, and
 * the session stays as it was.
 */
public final class SessionRefusedException extends SessionException {
  public SessionRefusedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
