package dev.ringway.handover.survey;

import dev.ringway.ring.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Works on several servers at once. */
final class Parallel {
  private static final int MOST_AT_ONCE = 8;

  private Parallel() {}

  /**
   * Returns the results in order. The first failure in that order stops the rest, and is thrown.
   */
  static <T> List<T> onEach(List<Server> servers, Function<Server, T> work) {
    ExecutorService threads = Executors.newFixedThreadPool(MOST_AT_ONCE, Parallel::newThread);
    try {
      List<Future<T>> started =
          servers.stream().map(server -> threads.submit(() -> on(server, work))).toList();
      List<T> results = new ArrayList<>();
      for (Future<T> result : started) {
        results.add(result.get());
      }
      return results;
    } catch (InterruptedException e) {
      throw Waits.interrupted();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } finally {
      threads.shutdownNow();
    }
  }

  /** Works on one server, and names it if it fails. */
  static <T> T on(Server server, Function<Server, T> work) {
    try {
      return work.apply(server);
    } catch (AccessException failure) {
      throw Unfit.unusable(server, failure);
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "ringway-survey");
    thread.setDaemon(true);
    return thread;
  }
}
