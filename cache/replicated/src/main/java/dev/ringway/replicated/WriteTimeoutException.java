package dev.ringway.replicated;

/** Not every member has confirmed the write in time. It may or may not take effect. */
public final class WriteTimeoutException extends ReplicationException {
  WriteTimeoutException(String message) {
    super(message, null);
  }
}
