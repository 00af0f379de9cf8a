package dev.ringway.messaging.engine;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Fails sends that outlast their deadline. Nearly all end long before it, and a sweep costs them
 * far less than setting and cancelling a timer for each.
 */
final class Deadlines {
  private static final long SWEEP_NANOS = Duration.ofMillis(20).toNanos();

  private record Watched(CompletableFuture<Void> sent, Destination to, long deadline) {}

  private final Threads threads;
  private final Function<Destination, MessagingException> lateness;
  private final List<Watched> watched = new ArrayList<>();

  Deadlines(Threads threads, Function<Destination, MessagingException> lateness) {
    this.threads = threads;
    this.lateness = lateness;
  }

  synchronized void watch(CompletableFuture<Void> sent, Destination to, long deadline) {
    if (watched.isEmpty()) {
      sweepSoon();
    }
    watched.add(new Watched(sent, to, deadline));
  }

  /** Fails all that are left, since no sweep follows a close. */
  void close() {
    take(each -> true).forEach(each -> each.sent().completeExceptionally(Engine.closed()));
  }

  private void sweep() {
    long now = System.nanoTime();
    List<Watched> overdue;
    synchronized (this) {
      watched.removeIf(each -> each.sent().isDone());
      overdue = take(each -> now - each.deadline() >= 0);
      if (!watched.isEmpty()) {
        sweepSoon();
      }
    }
    overdue.forEach(each -> each.sent().completeExceptionally(lateness.apply(each.to())));
  }

  private synchronized List<Watched> take(Predicate<Watched> which) {
    List<Watched> taken = watched.stream().filter(which).toList();
    watched.removeIf(which);
    return taken;
  }

  private void sweepSoon() {
    Future<?> unused = threads.after(SWEEP_NANOS, this::sweep);
  }
}
