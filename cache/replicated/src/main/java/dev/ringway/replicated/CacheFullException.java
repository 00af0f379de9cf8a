package dev.ringway.replicated;

/** The write would exceed {@code maxBytes}. Nothing has changed, and nothing was evicted. */
public final class CacheFullException extends ReplicationException {
  CacheFullException(String message) {
    super(message, null);
  }
}
