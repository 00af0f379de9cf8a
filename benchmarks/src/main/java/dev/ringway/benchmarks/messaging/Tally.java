package dev.ringway.benchmarks.messaging;

import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Numbers the messages of a pipeline, and checks that each arrives once and whole. */
final class Tally {
  private static final int BYTES = 100;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final AtomicInteger sent = new AtomicInteger();
  private final BitSet arrived = new BitSet();
  private int handled;
  private volatile @Nullable Throwable failure;

  byte[] next() {
    return body(sent.getAndIncrement());
  }

  synchronized void handle(byte[] body) {
    int number = ByteBuffer.wrap(body).getInt();
    if (number < 0 || number >= sent.get() || !Arrays.equals(body, body(number))) {
      fail(new IllegalStateException("a message is damaged"));
    } else if (arrived.get(number)) {
      fail(new IllegalStateException("message " + number + " came twice"));
    } else {
      arrived.set(number);
      handled++;
    }
  }

  void fail(Throwable cause) {
    failure = cause;
  }

  /** Waits until all that were sent are handled, and returns how many those are by now. */
  int awaitHandled() {
    await("every message")
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(2))
        .atMost(PATIENCE)
        .until(() -> failure != null || handled() == sent.get());
    if (failure != null) {
      throw new IllegalStateException(String.valueOf(failure), failure);
    }
    return handled();
  }

  synchronized int handled() {
    return handled;
  }

  private static byte[] body(int number) {
    byte[] body = new byte[BYTES];
    Arrays.fill(body, (byte) number);
    return ByteBuffer.wrap(body).putInt(number).array();
  }
}
