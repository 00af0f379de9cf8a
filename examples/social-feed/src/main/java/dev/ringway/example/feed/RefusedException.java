package dev.ringway.example.feed;

/** Input that cannot be accepted. The message is for the user. */
final class RefusedException extends RuntimeException {
  RefusedException(String message) {
    super(message);
  }
}
