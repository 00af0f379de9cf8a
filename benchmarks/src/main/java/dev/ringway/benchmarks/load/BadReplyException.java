package dev.ringway.benchmarks.load;

/** A server sent an error, a wrong value or nothing at all, so its figures mean nothing. */
public final class BadReplyException extends RuntimeException {
  public BadReplyException(String message) {
    super(message);
  }
}
