package dev.ringway.protocol;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A number of bytes that may be held, which may be part of a larger one. Safe on any thread. */
public final class Allowance {
  private final long limit;
  private final @Nullable Allowance whole;
  private final AtomicLong taken = new AtomicLong();

  public Allowance(long limit) {
    this(limit, null);
  }

  private Allowance(long limit, @Nullable Allowance whole) {
    this.limit = limit;
    this.whole = whole;
  }

  /** An allowance whose bytes also count against this one. */
  public Allowance part(long partLimit) {
    return new Allowance(Math.min(limit, partLimit), this);
  }

  /** Returns false, and takes nothing, if there is no room. */
  public boolean take(long bytes) {
    if (taken.addAndGet(bytes) <= limit && (whole == null || whole.take(bytes))) {
      return true;
    }
    taken.addAndGet(-bytes);
    return false;
  }

  public void giveBack(long bytes) {
    taken.addAndGet(-bytes);
    if (whole != null) {
      whole.giveBack(bytes);
    }
  }

  /** The limits, for a message. */
  @Override
  public String toString() {
    return limit + " bytes" + (whole == null ? "" : ", or " + whole + " for all clients");
  }
}
