package dev.ringway.pool;

import dev.ringway.ring.Server;

/**
 * The counters of one link, or the sum of several. The link's thread writes them, once for each
 * batch of requests or replies. Others read them without a lock, and so may be a moment behind.
 */
final class LinkCounts {
  private static final int REQUESTS = 0;
  private static final int REQUEST_BYTES = 1;
  private static final int RESPONSES = 2;
  private static final int RESPONSE_BYTES = 3;
  private static final int ERRORS = 4;
  private static final int TIMEOUTS = 5;
  private static final int EOFS = 6;
  private static final int CONNECTIONS = 7;
  private static final int UNSENT = 8;
  private static final int UNSENT_BYTES = 9;
  private static final int UNANSWERED = 10;
  private static final int UNANSWERED_BYTES = 11;
  private static final int WAITED_MICROS = 12;
  private static final int FIRST_RANGE = 13;

  private final long[] counts = new long[FIRST_RANGE + Latency.RANGES];

  void setUnsent(int requests, int bytes) {
    counts[UNSENT] = requests;
    counts[UNSENT_BYTES] = bytes;
  }

  void sent(int requests, int bytes) {
    counts[REQUESTS] += requests;
    counts[REQUEST_BYTES] += bytes;
    counts[UNANSWERED] += requests;
    counts[UNANSWERED_BYTES] += bytes;
  }

  /** Counts requests, at least one, that have all waited equally long. */
  void answered(int requests, long waitedNanos) {
    counts[RESPONSES] += requests;
    counts[WAITED_MICROS] += requests * waitedNanos / 1000;
    counts[FIRST_RANGE + Latency.rangeOf(waitedNanos)] += requests;
    forget(requests);
  }

  /** Takes requests off the unanswered ones. */
  void forget(int requests) {
    long left = counts[UNANSWERED] - requests;
    counts[UNANSWERED_BYTES] = left <= 0 ? 0 : counts[UNANSWERED_BYTES] * left / counts[UNANSWERED];
    counts[UNANSWERED] = Math.max(0, left);
  }

  void received(int bytes) {
    counts[RESPONSE_BYTES] += bytes;
  }

  void noneIsUnanswered() {
    counts[UNANSWERED] = 0;
    counts[UNANSWERED_BYTES] = 0;
  }

  void timedOut(int requests) {
    counts[TIMEOUTS] += requests;
  }

  void setConnected(boolean isConnected) {
    counts[CONNECTIONS] = isConnected ? 1 : 0;
  }

  void connectionFailed() {
    counts[ERRORS]++;
  }

  void serverHungUp() {
    counts[EOFS]++;
  }

  void add(LinkCounts other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
  }

  long timeouts() {
    return counts[TIMEOUTS];
  }

  Latency latency() {
    return Latency.of(counts, FIRST_RANGE, counts[WAITED_MICROS]);
  }

  ServerFigures figuresOf(Server server, long ejectedAtMicros) {
    return new ServerFigures(
        server.label(),
        server.address(),
        counts[REQUESTS],
        counts[REQUEST_BYTES],
        counts[RESPONSES],
        counts[RESPONSE_BYTES],
        counts[ERRORS],
        counts[TIMEOUTS],
        counts[EOFS],
        counts[CONNECTIONS],
        counts[UNSENT],
        counts[UNSENT_BYTES],
        counts[UNANSWERED],
        counts[UNANSWERED_BYTES],
        ejectedAtMicros,
        latency());
  }
}
