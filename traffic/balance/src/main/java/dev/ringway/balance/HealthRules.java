package dev.ringway.balance;

import java.time.Duration;
import java.util.List;

/**
 * When a backend is taken out and put back.
 *
 * @param fall failed checks in a row that take it out
 * @param rise good checks in a row that put it back
 * @param failures failed requests in a row that take it out for a while; 0 for never
 * @param ejection that while. It doubles, up to 32 times, for as long as the backend goes on
 *     failing
 * @param slowStart how long a backend that is new or back takes to reach its full share
 */
public record HealthRules(int fall, int rise, int failures, Duration ejection, Duration slowStart) {
  private static final Duration LONGEST = Duration.ofDays(1);

  public static final HealthRules DEFAULT =
      new HealthRules(2, 2, 3, Duration.ofSeconds(1), Duration.ofSeconds(10));

  public HealthRules {
    if (fall < 1 || rise < 1 || failures < 0) {
      throw new IllegalArgumentException(
          "fall, rise and failures are %d, %d and %d; use 1 or more, or 0 for failures"
              .formatted(fall, rise, failures));
    }
    for (Duration time : List.of(ejection, slowStart)) {
      if (time.isNegative() || time.compareTo(LONGEST) > 0) {
        throw new IllegalArgumentException(
            "an ejection or a slow start is out of range; use 0 to 24 hours");
      }
    }
  }
}
