package dev.ringway.transport;

import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a crowded loop from being woken for every packet, as a network card moderates interrupts.
 *
 * <p>A wake-up costs about as much as a request, and makes small batches. So while many clients are
 * waiting for replies at once, or very many speak within a millisecond, a loop that runs out of
 * work naps briefly and takes what came meanwhile together. With few clients it never does, and
 * adds no delay.
 */
final class Pacer extends ForwardingIoHandler {
  private static final int CROWD = 16;
  private static final int BUSY_CROWD = 32;
  private static final long PERIOD_NANOS = 1_000_000;
  private static final int WORTHWHILE_EVENTS = 64;

  /** Linux adds up to 50 microseconds of timer slack. */
  private static final long NAP_NANOS = 50_000;

  private static final IoHandlerContext WITHOUT_WAITING =
      new IoHandlerContext() {
        @Override
        public boolean canBlock() {
          return false;
        }

        @Override
        public long delayNanos(long now) {
          return 0;
        }

        @Override
        public long deadlineNanos() {
          return -1;
        }
      };

  private int clientsWaiting;
  private int lastEvents;
  private long periodStartNanos = System.nanoTime();
  private int period;
  private int speakers;
  private boolean busy;

  Pacer(IoHandler wrapped) {
    super(wrapped);
  }

  void addClientsWaiting(int change) {
    clientsWaiting += change;
  }

  /** Counts a client once in each period. It keeps the result for its next call. */
  int heard(int lastPeriodOfClient) {
    if (lastPeriodOfClient != period) {
      speakers++;
    }
    return period;
  }

  private void endPeriodIfOver() {
    long now = System.nanoTime();
    long length = now - periodStartNanos;
    if (length >= PERIOD_NANOS) {
      busy = speakers >= BUSY_CROWD && length < 2 * PERIOD_NANOS;
      speakers = 0;
      period++;
      periodStartNanos = now;
    }
  }

  @Override
  public int run(IoHandlerContext loop) {
    endPeriodIfOver();
    boolean paced = (busy || clientsWaiting >= CROWD) && lastEvents > 0 && loop.canBlock();
    lastEvents = super.run(paced ? WITHOUT_WAITING : loop);
    if (paced && lastEvents < WORTHWHILE_EVENTS && loop.canBlock()) {
      LockSupport.parkNanos(NAP_NANOS);
      lastEvents = super.run(WITHOUT_WAITING);
    }
    return lastEvents;
  }
}
