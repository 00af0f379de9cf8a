package dev.ringway.messaging;

import java.time.Duration;

/** Checks of settings, with errors that give the allowed range. */
final class Checks {
  private static final Duration LONGEST = Duration.ofDays(365);

  private Checks() {}

  static Duration positive(String setting, Duration value) {
    if (value.toSeconds() < 0 || value.isZero() || value.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "%s is %s; use more than zero and at most 365 days".formatted(setting, value));
    }
    return value;
  }

  static int between(String setting, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s is %s; use %s to %s".formatted(setting, value, least, most));
    }
    return value;
  }
}
