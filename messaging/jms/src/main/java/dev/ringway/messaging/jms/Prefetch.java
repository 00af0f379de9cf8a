package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Delivery;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;

/**
 * Keeps a consumer's prefetch at what it takes in 25 ms, so that a slow consumer leaves the backlog
 * to the others. Twice its longest wait for the broker is added to that time, so that a fast one
 * outgrows the round trip.
 */
final class Prefetch {
  private static final long PERIOD = Duration.ofMillis(25).toNanos();
  private static final long MAX_ROUND_TRIP = Duration.ofSeconds(1).toNanos();
  private static final int MAX_MESSAGES = 2000;
  private static final int MAX_BYTES = 2 << 20;

  /** Where the prefetch is set. */
  interface Window {
    void resize(int messages, int bytesEach) throws JMSException;
  }

  private final Window window;
  private long periodStart;
  private long messages;
  private long bytes;
  private long waited;
  private long longestWait;
  private int current = 1;

  Prefetch(Window window, long now) {
    this.window = window;
    periodStart = now;
  }

  /** Takes note of one call to receive, which may have brought nothing. */
  void adjust(List<Delivery> taken, long askedAt, long now) throws JMSException {
    waited += now - askedAt;
    if (!taken.isEmpty()) {
      longestWait = Math.max(longestWait, Math.min(waited, MAX_ROUND_TRIP));
      waited = 0;
    }
    for (Delivery delivery : taken) {
      messages++;
      bytes += delivery.bytes().length;
    }
    long elapsed = now - periodStart;
    if (elapsed < PERIOD || taken.isEmpty()) {
      return;
    }
    int size = (int) (bytes / messages) + 1;
    long limit = Math.min(MAX_MESSAGES, MAX_BYTES / size);
    long inReach = messages * (PERIOD + 2 * longestWait) / elapsed;
    int wanted = (int) Math.max(1, Math.min(limit, inReach));
    if (2 * wanted >= 3 * current || 2 * wanted < current) {
      window.resize(wanted, size);
      current = wanted;
    }
    periodStart = now;
    messages = 0;
    bytes = 0;
    longestWait = 0;
  }
}
