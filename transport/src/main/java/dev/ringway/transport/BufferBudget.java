package dev.ringway.transport;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes that all connections hold beyond their usual few, so that many slow or greedy
 * peers together cannot exhaust the process. Connections within the usual never touch it.
 */
final class BufferBudget {
  private static final long CEILING = 2L << 30;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  BufferBudget(long limit) {
    this.limit = limit;
  }

  static BufferBudget forThisJvm() {
    return new BufferBudget(Math.min(CEILING, Runtime.getRuntime().maxMemory() / 4));
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  boolean hasRoomFor(long bytes) {
    return used.get() + bytes <= limit;
  }
}
