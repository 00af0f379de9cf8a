package dev.ringway.messaging;

import dev.ringway.messaging.engine.Checks;
import java.time.Duration;

/**
 * How often a failing message is tried before it becomes a dead letter.
 *
 * @param attempts calls of the handler, the first included
 * @param firstDelay the pause after the first failure, which doubles after each further one
 */
public record RetryPolicy(int attempts, Duration firstDelay, Duration maxDelay) {
  /** Ten attempts in about 100 seconds. */
  public static final RetryPolicy DEFAULT =
      new RetryPolicy(10, Duration.ofMillis(200), Duration.ofMinutes(1));

  public RetryPolicy {
    Checks.between("attempts", attempts, 1, Integer.MAX_VALUE);
    Checks.positive("firstDelay", firstDelay);
    Checks.positive("maxDelay", maxDelay);
    if (maxDelay.compareTo(firstDelay) < 0) {
      throw new IllegalArgumentException(
          "maxDelay is %s; use at least firstDelay, %s".formatted(maxDelay, firstDelay));
    }
  }

  /** Returns the pause after that many failures, counting from 1. */
  public Duration delayAfter(int failures) {
    double doubled = Math.scalb((double) firstDelay.toNanos(), failures - 1);
    return Duration.ofNanos(Math.min((long) doubled, maxDelay.toNanos()));
  }
}
