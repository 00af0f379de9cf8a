package dev.ringway.handover.survey;

/** A server did not do what was asked. The message is a cause such as "it refused the password". */
public final class AccessException extends RuntimeException {
  private static final int QUOTED_CHARS = 120;

  public AccessException(String cause) {
    super(cause);
  }

  /** Makes a server's words fit for a message: short, printable and in quotes. */
  static String quote(Object words) {
    String text = words.toString();
    String start = text.substring(0, Math.min(text.length(), QUOTED_CHARS));
    return "'" + start.replaceAll("[^ -~]", "?") + "'";
  }
}
