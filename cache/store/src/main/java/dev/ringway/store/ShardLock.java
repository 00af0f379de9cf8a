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

  private static final VarHandle LOCKED = lockedField();

  @SuppressWarnings("UnusedVariable") // Reached through the handle.
  private int locked;

  @SuppressWarnings("UnusedVariable") // Keeps the next object off this cache line.
  private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

  void lock() {
    if (!LOCKED.compareAndSet(this, 0, 1)) {
      await();
    }
  }

  void unlock() {
    LOCKED.setRelease(this, 0);
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder may be waiting for this very core.
  private void await() {
    long tries = 0;
    while ((int) LOCKED.getOpaque(this) != 0 || !LOCKED.compareAndSet(this, 0, 1)) {
      if (++tries < SPINS) {
        Thread.onSpinWait();
      } else if (tries < SPINS + YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(NAP_NANOS);
      }
    }
  }

  private static VarHandle lockedField() {
    try {
      return MethodHandles.lookup().findVarHandle(ShardLock.class, "locked", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
