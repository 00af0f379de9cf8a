package dev.ringway.app.admin;

/** A request that gets an error status. The message names the cause and the fix. */
public final class Rejection extends RuntimeException {
  private final int status;

  public Rejection(int status, String causeAndFix) {
    super(causeAndFix);
    this.status = status;
  }

  int status() {
    return status;
  }
}
