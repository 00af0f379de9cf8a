package dev.ringway.messaging.engine;

import java.time.Duration;
import java.util.List;

/**
 * How many messages a consumer takes before it has a worker for them. Too few starve a fast
 * handler, and too many leave other consumers idle behind a slow one, so it follows the handler's
 * pace.
 */
final class ReadAhead {
  private static final long PERIOD = Duration.ofMillis(20).toNanos();
  private static final int MAX_BY_PACE = 2000;
  private static final int MAX_BY_KEYS = 256;

  private long periodStart;
  private int startedInPeriod;
  private int byPace;
  private int keyedStarted;

  void started(List<Held> batch, long now) {
    startedInPeriod += batch.size();
    long elapsed = now - periodStart;
    if (elapsed >= PERIOD || elapsed < 0) {
      byPace =
          (int) Math.min(MAX_BY_PACE, startedInPeriod * PERIOD / Math.max(PERIOD, elapsed) / 2);
      startedInPeriod = 0;
      periodStart = now;
    }
    keyedStarted =
        batch.get(0).envelope.key() == null
            ? 0
            : Math.min(2 * MAX_BY_KEYS, keyedStarted + batch.size());
  }

  /** Keys are being shared out again. */
  void reset() {
    keyedStarted = 0;
    byPace = 0;
  }

  /**
   * A broker may hold all consumers up behind a message for a key of a busy one, so keyed messages
   * get more room. It grows slowly, or the first consumer would claim every key.
   */
  int messages() {
    return Math.max(byPace, keyedStarted / 2);
  }
}
