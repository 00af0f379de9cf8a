package dev.ringway.app.input;

/** One mistake in a file or a flag. */
public record Problem(Origin origin, String causeAndFix) {
  @Override
  public String toString() {
    return origin.say(causeAndFix);
  }
}
