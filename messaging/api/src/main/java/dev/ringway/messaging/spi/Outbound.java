package dev.ringway.messaging.spi;

import dev.ringway.messaging.MessagingException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The sends to one destination, for a client whose calls may block. They are written in order, by a
 * thread that is borrowed while there are any. The engine limits how many can wait.
 */
public abstract class Outbound {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

  /** Lets the engine fail a late send first, since it knows more of the cause. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Executor threads;
  private final Deque<PendingSend> waiting = new ArrayDeque<>();
  private boolean draining;
  private boolean woken;
  private volatile @Nullable MessagingException problem;

  /** The executor must have a thread for each call, and interrupt them when it shuts down. */
  protected Outbound(Executor threads) {
    this.threads = threads;
  }

  /**
   * Makes a write possible. It is called before each, and again after a pause for as long as it
   * throws and sends are waiting.
   */
  protected abstract void prepare() throws InterruptedException;

  /** Hands a send to the client, and sees to it that it is completed or put back. */
  protected abstract void write(PendingSend send);

  public final CompletableFuture<Void> send(@Nullable String key, byte[] message, long deadline) {
    PendingSend send = new PendingSend(key, message, deadline, new CompletableFuture<>());
    synchronized (this) {
      waiting.add(send);
    }
    // A broker that stops reading blocks the writer, while the engine admits new sends for old.
    failDueBy(System.nanoTime() - GRACE.toNanos());
    wake();
    return send.stored();
  }

  /** Returns what has gone wrong since the last send that succeeded. */
  public final Optional<MessagingException> problem() {
    return Optional.ofNullable(problem);
  }

  protected final void report(MessagingException problem) {
    this.problem = problem;
  }

  protected final void succeed(PendingSend send) {
    if (problem != null) {
      problem = null;
    }
    send.stored().complete(null);
  }

  /** Has these written again, before all that wait. Only the draining thread may call it. */
  protected final synchronized void putBack(List<PendingSend> sends) {
    for (int i = sends.size() - 1; i >= 0; i--) {
      waiting.addFirst(sends.get(i));
    }
  }

  /** Has {@link #prepare} called soon, even if no send waits. */
  protected final void wake() {
    synchronized (this) {
      woken = true;
      if (draining) {
        return;
      }
      draining = true;
    }
    try {
      threads.execute(this::drain);
    } catch (RejectedExecutionException shutDown) {
      failAll();
    }
  }

  private void drain() {
    try {
      while (hasWork()) {
        try {
          prepare();
          PendingSend send = nextInTime();
          if (send != null) {
            write(send);
          }
        } catch (RuntimeException e) {
          report(e instanceof MessagingException known ? known : new MessagingException("" + e, e));
          failDueBy(System.nanoTime());
          Thread.sleep(RETRY_PAUSE.toMillis());
        }
      }
    } catch (InterruptedException shutDown) {
      failAll();
    }
  }

  private synchronized boolean hasWork() {
    draining = woken || !waiting.isEmpty();
    woken = false;
    return draining;
  }

  /** Takes the next send, if one waits. {@link #write} calls it to make a batch. */
  protected final @Nullable PendingSend nextInTime() {
    failDueBy(System.nanoTime());
    return next();
  }

  private void failDueBy(long time) {
    for (PendingSend send = nextIfDueBy(time); send != null; send = nextIfDueBy(time)) {
      send.stored()
          .completeExceptionally(
              problem().orElseGet(() -> new MessagingException("the broker is too slow")));
    }
  }

  private void failAll() {
    synchronized (this) {
      draining = false;
    }
    for (PendingSend send = next(); send != null; send = next()) {
      send.stored().completeExceptionally(new MessagingException("the connection is closed"));
    }
  }

  private synchronized @Nullable PendingSend next() {
    return waiting.poll();
  }

  private synchronized @Nullable PendingSend nextIfDueBy(long time) {
    PendingSend first = waiting.peek();
    return first != null && time - first.deadline() >= 0 ? waiting.poll() : null;
  }
}
