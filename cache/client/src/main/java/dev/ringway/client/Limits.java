package dev.ringway.client;

import java.time.Duration;

/** Checks of settings, with messages that give the bad value and the allowed range. */
final class Limits {
  private static final Duration LONGEST = Duration.ofDays(365);

  private Limits() {}

  static Duration life(String what, Duration given) {
    return atLeast(what, given, 1);
  }

  static Duration atLeast(String what, Duration given, long leastMillis) {
    if (given.compareTo(Duration.ofMillis(leastMillis)) < 0 || given.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "%s is %s; use %d ms to 365 days".formatted(what, given, leastMillis));
    }
    return given;
  }

  static int within(String what, int given, int least, int most) {
    if (given < least || given > most) {
      throw new IllegalArgumentException(
          "%s is %d; use %d to %d".formatted(what, given, least, most));
    }
    return given;
  }
}
