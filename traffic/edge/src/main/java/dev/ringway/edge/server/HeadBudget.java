package dev.ringway.edge.server;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that the parsed heads of all clients may take. A head of many short fields takes thirty
 * times its length, and far more than it took to send over HTTP/2.
 */
public final class HeadBudget {
  /** A connection within this never touches the shared count. */
  private static final long FREE_BYTES = 16 << 10;

  private static final int BYTES_PER_FIELD = 160;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public HeadBudget(long limit) {
    this.limit = limit;
  }

  /** The text is there twice: as it came, and parsed. */
  static long weigh(long bytes, int fields) {
    return 2 * bytes + (long) BYTES_PER_FIELD * fields;
  }

  Account open() {
    return new Account();
  }

  /** What one connection holds. Confined to its loop. */
  final class Account {
    private long held;

    /** Returns false, and changes nothing, if there is no room. */
    boolean take(long bytes) {
      long charge = charge(held + bytes) - charge(held);
      if (charge > 0 && used.addAndGet(charge) > limit) {
        used.addAndGet(-charge);
        return false;
      }
      held += bytes;
      return true;
    }

    boolean growTo(long bytes) {
      return bytes <= held || take(bytes - held);
    }

    void give(long bytes) {
      if (held > FREE_BYTES) {
        used.addAndGet(charge(held - bytes) - charge(held));
      }
      held -= bytes;
    }

    void giveAll() {
      give(held);
    }

    private static long charge(long bytes) {
      return Math.max(0, bytes - FREE_BYTES);
    }
  }
}
