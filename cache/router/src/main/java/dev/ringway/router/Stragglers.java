package dev.ringway.router;

import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's reply queues that hold finished replies back for the rest of their pipeline. A slow
 * server must not delay those for long, so they are sent soon in any case, all on one timer.
 */
final class Stragglers {
  private static final Duration LONGEST_HOLD = Duration.ofMillis(10);

  private final Loop loop;
  private List<ReplyQueue> queues = new ArrayList<>();

  Stragglers(Loop loop) {
    this.loop = loop;
  }

  void add(ReplyQueue queue) {
    if (queues.isEmpty()) {
      loop.after(LONGEST_HOLD, this::release);
    }
    queues.add(queue);
  }

  private void release() {
    List<ReplyQueue> due = queues;
    queues = new ArrayList<>();
    due.forEach(ReplyQueue::holdEnded);
  }
}
