package dev.ringway.messaging.engine;

import java.time.Duration;

/** Spaces messages out evenly. Idle time earns no burst. */
final class Pace {
  /** A late timer may be made up for by this much, or high rates would never be reached. */
  private static final long SLACK = Duration.ofMillis(2).toNanos();

  /** Longer than a second, so that neither the slack nor a late handler crowds one. */
  private static final long PERIOD = Duration.ofMillis(1010).toNanos();

  private final double nanosPerMessage;
  private long nextAt;

  Pace(double messagesPerSecond, long now) {
    nanosPerMessage = PERIOD / messagesPerSecond;
    nextAt = now;
  }

  long nanosToWait(long now) {
    return nextAt - now;
  }

  void spend(int messages, long now) {
    long from = now - nextAt > SLACK ? now - SLACK : nextAt;
    nextAt = from + (long) Math.ceil(messages * nanosPerMessage);
  }
}
