package dev.ringway.app.admin;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;

/**
 * Whether the threads that serve clients still take work: the one fault that only a restart mends.
 * Each question gives them an empty task and looks at the last one, so it never waits.
 */
public final class Liveness {
  /** Far above any pause of a busy machine, since a restart costs a node its keys. */
  static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private final LongSupplier nanos;
  private List<? extends Executor> threads = List.of();
  private CompletableFuture<?> lastTasks = CompletableFuture.completedFuture(null);
  private long givenAt;

  public Liveness(LongSupplier nanos) {
    this.nanos = nanos;
  }

  /** Watches these threads in place of the earlier ones. */
  public synchronized void watch(List<? extends Executor> others) {
    threads = others;
    lastTasks = CompletableFuture.completedFuture(null);
  }

  public synchronized boolean holds() {
    if (lastTasks.isDone()) {
      givenAt = nanos.getAsLong();
      lastTasks =
          CompletableFuture.allOf(
              threads.stream()
                  .map(thread -> CompletableFuture.runAsync(() -> {}, thread))
                  .toArray(CompletableFuture<?>[]::new));
    }
    return nanos.getAsLong() - givenAt < LONGEST_WAIT.toNanos();
  }
}
