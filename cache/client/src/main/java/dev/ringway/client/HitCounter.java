package dev.ringway.client;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact counter for near hits, beside which even a {@link LongAdder}'s one atomic instruction is
 * dear. A thread adds to a cell that it alone writes; if another has its cell, it uses the adder.
 */
final class HitCounter {
  private static final int CELLS = 256;

  /** Asking whether a thread lives is slow, so only one in this many misses of a cell does. */
  private static final int MISSES_PER_TAKEOVER = 1024;

  private final @Nullable Cell[] cells = new Cell[CELLS];
  private final LongAdder shared = new LongAdder();

  @SuppressWarnings("serial") // never serialized
  private static final class Cell extends AtomicLong {
    final Thread owner = Thread.currentThread();

    @SuppressWarnings("UnusedVariable") // Keeps the next cell off this cache line.
    private long pad0, pad1, pad2, pad3, pad4, pad5;
  }

  void increment() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (CELLS - 1);
    Cell cell = cells[slot];
    if (cell != null && cell.owner.equals(thread)) {
      cell.setOpaque(cell.getPlain() + 1);
      return;
    }
    shared.increment();
    if (cell == null || ThreadLocalRandom.current().nextInt(MISSES_PER_TAKEOVER) == 0) {
      takeIfFree(slot);
    }
  }

  private synchronized void takeIfFree(int slot) {
    Cell cell = cells[slot];
    if (cell == null || !cell.owner.isAlive()) {
      shared.add(cell == null ? 0 : cell.get());
      cells[slot] = new Cell();
    }
  }

  synchronized long sum() {
    long sum = shared.sum();
    for (Cell cell : cells) {
      sum += cell == null ? 0 : cell.get();
    }
    return sum;
  }
}
