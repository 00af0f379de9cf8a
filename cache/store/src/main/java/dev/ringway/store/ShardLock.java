package dev.ringway.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock that costs one CAS and one release store when free. Nobody is woken: a waiter spins, then
 * yields, then naps. It is not reentrant.
 */
final class ShardLock {
  private static final int SPINS = 200;
  private static final int YIELDS = 50;
  private static final long NAP_NANOS = 20_000;

  /** The lock word is in the middle of an array, so that it has a cache line to itself. */
  private static final int WORD = 16;

  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

  private final int[] padded = new int[2 * WORD];

  void lock() {
    if (!INTS.compareAndSet(padded, WORD, 0, 1)) {
      await();
    }
  }

  void unlock() {
    INTS.setRelease(padded, WORD, 0);
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder may be waiting for this very core.
  private void await() {
    long tries = 0;
    while ((int) INTS.getOpaque(padded, WORD) != 0 || !INTS.compareAndSet(padded, WORD, 0, 1)) {
      if (++tries < SPINS) {
        Thread.onSpinWait();
      } else if (tries < SPINS + YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(NAP_NANOS);
      }
    }
  }
}
