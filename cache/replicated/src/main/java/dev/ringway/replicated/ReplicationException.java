package dev.ringway.replicated;

import org.jspecify.annotations.Nullable;

/** A member could not join, or a call has failed. */
public class ReplicationException extends RuntimeException {
  ReplicationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
