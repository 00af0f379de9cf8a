package dev.ringway.session.store;

import org.jspecify.annotations.Nullable;

/** Ends a request whose session could not be loaded or saved. The message is for the log. */
public abstract sealed class SessionException extends RuntimeException
    permits SessionUnavailableException, SessionRefusedException {
  SessionException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
