package dev.ringway.router;

import dev.ringway.protocol.Request;

/** A request that a {@link Relay} has received. Forward it or fail it, once. */
public interface HeldRequest {
  Request request();

  /** Whether its sender has given up on it, so that it must not run. */
  boolean isLate();

  /** Whether it is a cache's read, for which a miss is always a right answer. */
  boolean mayMiss();

  /** Sends it on through the relay's lane. */
  void forward();

  void fail(String reason);
}
