package dev.ringway.cluster;

/** The coordinator could not be asked. The message gives the user the cause and the fix. */
public final class CoordinatorException extends RuntimeException {
  public CoordinatorException(String message) {
    super(message);
  }
}
