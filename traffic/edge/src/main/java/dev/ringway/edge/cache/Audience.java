package dev.ringway.edge.cache;

import org.jspecify.annotations.Nullable;

/** The readers of a body that is still being fetched, as far as its writer needs to know them. */
final class Audience {
  private int readers;
  private long furthest;
  private long awaited;
  private @Nullable Runnable writer;

  synchronized void enter() {
    readers++;
  }

  synchronized void leave() {
    readers--;
    tellWriter();
  }

  synchronized void reached(long position) {
    furthest = Math.max(furthest, position);
    tellWriter();
  }

  synchronized boolean isEmpty() {
    return readers == 0;
  }

  synchronized long furthest() {
    return furthest;
  }

  /** Runs a task, which must be brief, once some reader has come this far or all have left. */
  synchronized void whenReached(long position, Runnable task) {
    awaited = position;
    writer = task;
    tellWriter();
  }

  private void tellWriter() {
    Runnable task = writer;
    if (task != null && (readers == 0 || furthest >= awaited)) {
      writer = null;
      task.run();
    }
  }
}
