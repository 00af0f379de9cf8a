package dev.ringway.replicated;

import java.time.Duration;

/** Checks a setting, with a message that gives the bad value and the allowed range. */
final class Durations {
  private Durations() {}

  static Duration within(String what, Duration given, long leastMillis, long mostDays) {
    if (given.compareTo(Duration.ofMillis(leastMillis)) < 0
        || given.compareTo(Duration.ofDays(mostDays)) > 0) {
      throw new IllegalArgumentException(
          "%s is %s; use at least %d ms and at most %d d"
              .formatted(what, given, leastMillis, mostDays));
    }
    return given;
  }
}
