package dev.ringway.replicated;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that repeat a call until they are stopped. A call that throws fails the test. */
final class Callers {
  private final List<CompletableFuture<Void>> threads = new ArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile boolean isStopped;

  void repeat(Runnable call) {
    Runnable loop =
        () -> {
          while (!isStopped) {
            call.run();
            calls.incrementAndGet();
          }
        };
    threads.add(CompletableFuture.runAsync(loop, task -> new Thread(task).start()));
  }

  /** Waits until this many more calls have ended. */
  void awaitMore(int count) {
    int goal = calls.get() + count;
    Cluster.eventually()
        .until(() -> calls.get() >= goal || threads.stream().anyMatch(CompletableFuture::isDone));
  }

  /** Returns how many calls there were. */
  int stop() {
    isStopped = true;
    threads.forEach(CompletableFuture::join);
    return calls.get();
  }
}
