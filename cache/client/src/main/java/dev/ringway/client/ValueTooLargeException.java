package dev.ringway.client;

/** The value is above the client's {@code maxValueBytes}. The key's old value has been removed. */
public final class ValueTooLargeException extends CacheException {
  public ValueTooLargeException(String message) {
    super(message, null);
  }
}
