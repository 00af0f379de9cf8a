package dev.ringway.pool;

import dev.ringway.protocol.Deadline;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Tells a Ringway server, by its own clock, when the requests that follow are no longer wanted. One
 * stamp covers many requests, and errs on the early side.
 */
final class DeadlineStamps {
  /** How often an idle connection reads the server's clock. */
  static final Duration RESYNC = Duration.ofSeconds(10);

  private static final long MILLISECOND = 1_000_000;

  /** Clocks drift apart by less than one part in this many. */
  private static final long DRIFT_DIVISOR = 2_000;

  /** A stamp is renewed when it has lost one part in this many of the time left. */
  private static final long SLACK_DIVISOR = 8;

  private final Protocol protocol;

  /** For each stamp on its way, how many other replies the connection gets before its own. */
  private final Queue<Long> positions = new ArrayDeque<>();

  private long nextPosition = -1;
  private boolean isInUse;

  /** The server's clock is ahead of ours by at least this. */
  private long offsetNanos;

  private long heardNanos;
  private long statedMillis;

  DeadlineStamps(Protocol protocol) {
    this.protocol = protocol;
  }

  void begin(Reply clock) {
    isInUse = true;
    heardNanos = System.nanoTime();
    offsetNanos = nanosIn(clock) - heardNanos;
  }

  boolean isInUse() {
    return isInUse;
  }

  /** Returns whether a new stamp is needed, which {@link #write} then writes. */
  boolean moveTo(long untilNanos, long nowNanos) {
    long wanted = Math.max(1, (untilNanos + offsetNanos) / MILLISECOND);
    long slack = (untilNanos - nowNanos) / SLACK_DIVISOR / MILLISECOND;
    boolean isStale = statedMillis == 0 || wanted < statedMillis || wanted > statedMillis + slack;
    if (isStale) {
      statedMillis = wanted;
    }
    return isStale;
  }

  void write(Output out, long position) {
    Deadline.write(protocol, statedMillis, out);
    positions.add(position);
    nextPosition = positions.element();
  }

  boolean isAnsweredAt(long position) {
    return position == nextPosition;
  }

  void answered(Reply clock, long nowNanos) {
    positions.remove();
    nextPosition = positions.isEmpty() ? -1 : positions.element();
    long drift = (nowNanos - heardNanos) / DRIFT_DIVISOR;
    offsetNanos = Math.max(offsetNanos - drift, nanosIn(clock) - nowNanos);
    heardNanos = nowNanos;
  }

  private long nanosIn(Reply clock) {
    return MILLISECOND
        * (protocol == Protocol.RESP ? clock.integer() : Long.parseLong(clock.toString()));
  }
}
