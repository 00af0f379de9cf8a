package dev.ringway.client;

/** The loader or the writer threw, and {@link #getCause} is what it threw. */
public final class SourceFailedException extends CacheException {
  public SourceFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
