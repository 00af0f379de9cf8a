package dev.ringway.client;

/** The cache's {@code loadTimeout} has passed. The loader or the writer may still be running. */
public final class LoadTimeoutException extends CacheException {
  public LoadTimeoutException(String message) {
    super(message, null);
  }
}
