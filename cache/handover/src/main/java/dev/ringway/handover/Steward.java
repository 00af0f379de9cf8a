package dev.ringway.handover;

import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.survey.Plan;
import dev.ringway.pool.Pool;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Address;
import java.util.function.UnaryOperator;

/** Stands for leader of one pool, and carries out the operator's orders. */
@SuppressWarnings("DoNotCallSuggester")
public final class Steward implements AutoCloseable {
  /** A change that has begun: its first epoch, and what it will move. */
  public record Begun(RingState state, Plan plan) {}

  private Steward() {}

  /** Listens on {@code handover} (port 0 takes any), which the other parties must reach. */
  public static Steward start(Pool pool, RingRecord record, Address.Tcp handover) {
    throw new UnsupportedOperationException();
  }

  public Plan plan(UnaryOperator<RingState> change, boolean wipe) {
    throw new UnsupportedOperationException();
  }

  public Begun begin(UnaryOperator<RingState> change, boolean wipe, long rate) {
    throw new UnsupportedOperationException();
  }

  public RingState abort() {
    throw new UnsupportedOperationException();
  }

  public void setRate(long keysPerSecond) {
    throw new UnsupportedOperationException();
  }

  public void accept(String server) {
    throw new UnsupportedOperationException();
  }

  public void wipe(String server) {
    throw new UnsupportedOperationException();
  }

  public RingStatus status() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
