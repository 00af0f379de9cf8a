package dev.ringway.transport;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/**
 * Counts the bytes that all connections hold beyond their usual few, so that many slow or greedy
 * peers together cannot exhaust the process. Connections within the usual never touch it.
 *
 * <p>At half the limit it is tight, and clients that are behind get no more requests served.
 * Replies already on their way can still pass the limit. Then the worst hoarder is closed: the one
 * with most bytes times time, which spares a busy connection that drains as fast as it fills.
 */
final class BufferBudget {
  private static final long CEILING = 2L << 30;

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

  /** Opens the account of one client. {@code evict} may be called on any thread. */
  Account open(Runnable evict) {
    return new Account(evict);
  }

  /** What is held for one client. */
  final class Account {
    private final Runnable evict;
    private long bytes;
    private long sinceNanos;
    private boolean evicted;

    private Account(Runnable evict) {
      this.evict = evict;
    }

    void set(long held) {
      synchronized (BufferBudget.this) {
        change(evicted ? 0 : held);
        while (used > limit && !hoarders.isEmpty()) {
          long now = System.nanoTime();
          Account worst =
              hoarders.stream()
                  .max(
                      Comparator.comparingDouble(
                          one -> (double) one.bytes * (now - one.sinceNanos)))
                  .orElseThrow();
          worst.evicted = true;
          worst.change(0);
          worst.evict.run();
        }
      }
    }

    private void change(long held) {
      if (held == 0) {
        hoarders.remove(this);
      } else if (hoarders.add(this)) {
        sinceNanos = System.nanoTime();
      }
      add(held - bytes);
      bytes = held;
    }
  }
}
