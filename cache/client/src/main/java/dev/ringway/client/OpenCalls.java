package dev.ringway.client;

import dev.ringway.transport.Loop;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The calls that have begun and not ended, oldest first. All have the same timeout, so one timer
 * for the oldest serves them all. Confined to its loop.
 */
final class OpenCalls {
  private final Loop loop;
  private final long timeoutNanos;
  private final String tooLate;
  private @Nullable Call<?> oldest;
  private @Nullable Call<?> newest;
  private boolean hasTimer;

  OpenCalls(Loop loop, Duration timeout) {
    this.loop = loop;
    timeoutNanos = timeout.toNanos();
    tooLate = "the ring gave no answer within " + timeout.toMillis() + " ms";
  }

  void add(Call<?> call, long nowNanos) {
    call.deadlineNanos = nowNanos + timeoutNanos;
    call.older = newest;
    call.newer = null;
    if (newest == null) {
      oldest = call;
    } else {
      newest.newer = call;
    }
    newest = call;

    if (!hasTimer) {
      hasTimer = true;
      loop.after(Duration.ofNanos(timeoutNanos), this::failOverdue);
    }
  }

  void remove(Call<?> call) {
    if (call.older == null) {
      oldest = call.newer;
    } else {
      call.older.newer = call.newer;
    }
    if (call.newer == null) {
      newest = call.older;
    } else {
      call.newer.older = call.older;
    }
    call.older = null;
    call.newer = null;
  }

  private void failOverdue() {
    long now = System.nanoTime();
    while (oldest != null && oldest.deadlineNanos - now <= 0) {
      oldest.fail(tooLate);
    }
    hasTimer = oldest != null;
    if (oldest != null) {
      loop.after(Duration.ofNanos(oldest.deadlineNanos - now), this::failOverdue);
    }
  }

  void failAll(String reason) {
    while (oldest != null) {
      oldest.fail(reason);
    }
  }
}
