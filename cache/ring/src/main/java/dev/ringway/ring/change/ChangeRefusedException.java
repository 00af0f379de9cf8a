package dev.ringway.ring.change;

/** Nothing was changed. The message gives the user the cause and the fix. */
public final class ChangeRefusedException extends RuntimeException {
  public ChangeRefusedException(String message) {
    super(message);
  }
}
