package dev.ringway.replicated;

import dev.ringway.replicated.Message.Write;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs callers' writes, each as one of a fixed number of writers. The writer that was used last is
 * used next, so the history knows only as many as were ever busy at once.
 */
final class Writers {
  private static final int WRITERS = 64;

  private final Replica replica;
  private final Duration timeout;

  /** The next write of each writer that is idle. */
  private final BlockingDeque<WriteId> idle = new LinkedBlockingDeque<>();

  Writers(Replica replica, Duration timeout) {
    this.replica = replica;
    this.timeout = timeout;
    new SecureRandom().longs(WRITERS).forEach(writer -> idle.add(new WriteId(writer, 1)));
  }

  /** Returns when a call that begins now must end, in the terms of {@link System#nanoTime}. */
  long deadline() {
    return System.nanoTime() + timeout.toNanos();
  }

  /** Returns any outcome but {@link Outcome#FULL}. */
  Outcome write(Change change, long deadline) {
    try {
      Outcome outcome = await(change, deadline);
      if (outcome == Outcome.FULL) {
        throw new CacheFullException(
            "the replicated cache is full, and nothing was written; raise maxBytes on every"
                + " member, or store less or for a shorter time");
      }
      return outcome;
    } catch (TimeoutException late) {
      throw new WriteTimeoutException(
          ("a write was not confirmed within %d ms, and may still take effect; check that these"
                  + " members run and reach each other: %s")
              .formatted(timeout.toMillis(), String.join(", ", replica.members())));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new ReplicationException("interrupted; the write may still take effect", interrupted);
    } catch (CancellationException | ExecutionException closed) {
      throw new ReplicationException("the member was closed during a write", closed);
    }
  }

  private Outcome await(Change change, long deadline)
      throws InterruptedException, ExecutionException, TimeoutException {
    long left = deadline - System.nanoTime();
    WriteId id = left > 0 ? idle.pollFirst(left, TimeUnit.NANOSECONDS) : null;
    if (id == null) {
      throw new TimeoutException();
    }
    try {
      return replica
          .submit(new Write(id, change))
          .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException | TimeoutException unanswered) {
      replica.abandon(id);
      throw unanswered;
    } finally {
      idle.addFirst(new WriteId(id.writer(), id.number() + 1));
    }
  }
}
