package dev.ringway.client;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a task on several threads that begin together. */
final class Threads {
  interface Task {
    void run(int thread) throws Exception;
  }

  private Threads() {}

  /** Returns when all have ended, or throws what the first threw. */
  static void run(int count, Task task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(count);
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      List<Callable<Void>> all = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int thread = i;
        all.add(
            () -> {
              start.await();
              task.run(thread);
              return null;
            });
      }
      for (Future<Void> ended : threads.invokeAll(all)) {
        ended.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
