package dev.ringway.transport;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Counts the bytes that all connections hold beyond their usual few, so that many slow or greedy
 * peers together cannot exhaust the process. Connections within the usual never touch it.
 *
 * <p>At half the limit it is tight, and clients that are behind get no more requests served.
 * Replies already on their way can still pass the limit. Then the worst hoarder is closed: the one
 * with most bytes times time without draining, which spares a busy connection that drains as fast
 * as it fills.
 */
final class BufferBudget {
  private static final long CEILING = 2L << 30;

  /** Among clients that are all draining, size alone decides. */
  private static final long LEAST_BLAMED_NANOS = 100_000_000;

  private final long limit;
  private final Set<Account> hoarders = new HashSet<>();
  private volatile long used;

  BufferBudget(long limit) {
    this.limit = limit;
  }

  static BufferBudget forThisJvm() {
    return new BufferBudget(Math.min(CEILING, Runtime.getRuntime().maxMemory() / 4));
  }

  synchronized void add(long bytes) {
    used += bytes;
  }

  boolean hasRoomFor(long bytes) {
    return used + bytes <= limit;
  }

  boolean isTight() {
    return used > limit / 2;
  }

  /** Opens the account of one client. Both functions may be called on any thread. */
  Account open(LongSupplier unsentNow, Runnable evict) {
    return new Account(unsentNow, evict);
  }

  private void evictWhileOverLimit() {
    long now = System.nanoTime();
    // Draining is not reported as it happens, so the books may overstate.
    List.copyOf(hoarders).forEach(Account::noteDraining);
    while (used > limit && !hoarders.isEmpty()) {
      Collections.max(hoarders, Comparator.comparingDouble(one -> one.blame(now))).evict();
    }
  }

  /** What is held for one client: bytes on their way out, and bytes that its session keeps. */
  final class Account {
    private final LongSupplier unsentNow;
    private final Runnable evict;
    private long unsent;
    private long kept;
    private long stuckSinceNanos;
    private boolean evicted;

    private Account(LongSupplier unsentNow, Runnable evict) {
      this.unsentNow = unsentNow;
      this.evict = evict;
    }

    void set(long unsentBytes, long keptBytes) {
      synchronized (BufferBudget.this) {
        if (!evicted) {
          change(unsentBytes, keptBytes);
        }
        if (used > limit) {
          evictWhileOverLimit();
        }
      }
    }

    private void noteDraining() {
      change(Math.min(unsent, unsentNow.getAsLong()), kept);
    }

    private double blame(long now) {
      return (double) (unsent + kept) * Math.max(LEAST_BLAMED_NANOS, now - stuckSinceNanos);
    }

    private void evict() {
      evicted = true;
      change(0, 0);
      evict.run();
    }

    private void change(long unsentBytes, long keptBytes) {
      if (unsentBytes + keptBytes == 0) {
        hoarders.remove(this);
      } else if (hoarders.add(this) || unsentBytes < unsent) {
        stuckSinceNanos = System.nanoTime();
      }
      add(unsentBytes + keptBytes - unsent - kept);
      unsent = unsentBytes;
      kept = keptBytes;
    }
  }
}
