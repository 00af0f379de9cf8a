package dev.ringway.cluster;

import dev.ringway.ring.change.RingState;
import java.util.concurrent.CompletableFuture;

/**
 * One pool's entry at the coordinator, as a process that has joined it sees it. Any thread may call
 * any method, and none blocks. A future ends within a few seconds, if need be with a {@link
 * CoordinatorException}.
 */
public interface RingRecord {
  long DEFAULT_RATE = 20_000;
  long NO_RATE_LIMIT = 0;

  /** Reads the stored state, and passes it to the pool's membership too. */
  CompletableFuture<RingState> read();

  /**
   * Stores the state if the stored one is the epoch before it, and then passes it to the pool's
   * membership. Yields false if another was stored first, or if it names a new leader and this
   * process has not won the election.
   */
  CompletableFuture<Boolean> replace(RingState next);

  /** Enters this process in the election, until it leaves or ends. */
  void standForElection();

  void leaveElection();

  /** Whether this process has won the election and is in touch with the coordinator. */
  boolean isElected();

  /** Whether the coordinator has answered lately. */
  boolean isConnected();

  /** Returns the lowest epoch that a registered party has acknowledged; 0 while that is unknown. */
  long lowestAcknowledged();

  /** Returns how many parties were registered when last seen. */
  int parties();

  /** Returns the most keys to move in a second, as last seen. */
  long rate();

  CompletableFuture<Void> setRate(long keysPerSecond);

  /** Returns what a leader last published, as last seen. */
  Progress progress();

  /** Publishes as best it can. */
  void publish(Progress progress);
}
