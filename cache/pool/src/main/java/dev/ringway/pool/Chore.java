package dev.ringway.pool;

import dev.ringway.transport.Loop;
import java.time.Duration;

/** A task for a loop that is queued at most once at a time. Confined to that loop. */
final class Chore {
  private final Runnable run;
  private boolean isQueued;

  Chore(Runnable task) {
    run =
        () -> {
          isQueued = false;
          task.run();
        };
  }

  void afterReads(Loop loop) {
    if (!isQueued) {
      isQueued = true;
      loop.afterReads(run);
    }
  }

  void after(Loop loop, long nanos) {
    if (!isQueued) {
      isQueued = true;
      loop.after(Duration.ofNanos(nanos), run);
    }
  }
}
