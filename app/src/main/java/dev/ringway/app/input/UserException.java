package dev.ringway.app.input;

/** A failure that the user can fix. Its message is all that they see of it. */
public final class UserException extends RuntimeException {
  public UserException(String causeAndFix) {
    super(causeAndFix);
  }
}
