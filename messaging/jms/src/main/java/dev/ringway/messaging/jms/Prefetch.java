package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Delivery;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;

/**
 * Keeps a consumer's prefetch at what it takes in 25 ms. A slow consumer then leaves the backlog to
 * the others, and a fast one never waits for a round trip.
 */
final class Prefetch {
  private static final long PERIOD = Duration.ofMillis(25).toNanos();
  private static final int MAX_MESSAGES = 2000;
  private static final int MAX_BYTES = 2 << 20;

  private final Inflow inflow;
  private long periodStart = System.nanoTime();
  private long messages;
  private long bytes;
  private int current = 1;

  Prefetch(Inflow inflow) {
    this.inflow = inflow;
  }

  void adjust(List<Delivery> taken) throws JMSException {
    for (Delivery delivery : taken) {
      messages++;
      bytes += delivery.bytes().length;
    }
    long now = System.nanoTime();
    long elapsed = now - periodStart;
    if (elapsed < PERIOD || messages == 0) {
      return;
    }
    int size = (int) (bytes / messages) + 1;
    long limit = Math.min(MAX_MESSAGES, MAX_BYTES / size);
    int wanted = (int) Math.max(1, Math.min(limit, messages * PERIOD / elapsed));
    if (wanted >= 2 * current || 2 * wanted < current) {
      inflow.prefetch(wanted, size);
      current = wanted;
    }
    periodStart = now;
    messages = 0;
    bytes = 0;
  }
}
