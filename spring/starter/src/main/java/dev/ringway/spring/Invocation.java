package dev.ringway.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One call of a cached method: the tickets that it must give back, and its unfinished writes. */
final class Invocation {
  private static final ThreadLocal<@Nullable Invocation> CURRENT = new ThreadLocal<>();

  /** Whether the method's result comes later, so that no write may block. */
  final boolean isAsync;

  /** Null unless the result is a publisher. */
  volatile @Nullable EarlyWrites earlyWrites;

  private final @Nullable Invocation outer;
  private final List<Ticket> tickets = new CopyOnWriteArrayList<>();
  private final List<CompletableFuture<?>> writes = new ArrayList<>();
  private final List<Runnable> preparations = new CopyOnWriteArrayList<>();
  private volatile boolean hasEnded;

  /** Code that may throw. */
  interface Body<E extends Exception> {
    @Nullable Object run() throws E;
  }

  Invocation(@Nullable Invocation outer, boolean isAsync) {
    this.outer = outer;
    this.isAsync = isAsync;
  }

  static @Nullable Invocation current() {
    return CURRENT.get();
  }

  <E extends Exception> @Nullable Object asCurrent(Body<E> body) throws E {
    Invocation before = CURRENT.get();
    CURRENT.set(this);
    try {
      return body.run();
    } finally {
      CURRENT.set(before);
    }
  }

  /** The step is left out if the method does not run. */
  void beforeMethod(Runnable step) {
    preparations.add(step);
  }

  <E extends Exception> @Nullable Object runMethod(Body<E> method) throws E {
    preparations.forEach(Runnable::run);
    return asCurrent(method);
  }

  boolean holdsTurn() {
    return tickets.stream().anyMatch(Ticket::holdsTurn);
  }

  /** Whether this call, or one that waits for it, keeps others of the cache waiting. */
  boolean holdsTurnIn(Shelf shelf) {
    for (Ticket ticket : tickets) {
      if (ticket.shelf.equals(shelf) && ticket.holdsTurn()) {
        return true;
      }
    }
    return outer != null && outer.holdsTurnIn(shelf);
  }

  void hold(Ticket ticket) {
    tickets.add(ticket);
    if (hasEnded) {
      ticket.drop();
    }
  }

  synchronized void awaitLater(CompletableFuture<?> write) {
    writes.add(write);
  }

  /** Returns the end of the writes that were begun since it was last asked. */
  synchronized CompletableFuture<Void> written() {
    CompletableFuture<Void> all = Stages.all(writes);
    writes.clear();
    return all;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the caller gets the failure itself
  void end(@Nullable Throwable failure) {
    hasEnded = true;
    for (Ticket ticket : tickets) {
      if (failure != null && ticket.shelf.breaksOn.test(failure)) {
        ticket.fail(failure);
      } else {
        ticket.drop();
      }
    }
  }
}
