package dev.ringway.handover.survey;

/** A server did not do what was asked. The message is a cause such as "it refused the password". */
public final class AccessException extends RuntimeException {
  public AccessException(String cause) {
    super(cause);
  }
}
