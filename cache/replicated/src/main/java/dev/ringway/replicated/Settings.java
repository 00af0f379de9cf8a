package dev.ringway.replicated;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/** A member's settings, but for the secret. */
record Settings(
    InetSocketAddress address,
    List<InetSocketAddress> members,
    long maxBytes,
    Duration timeout,
    Duration failureTimeout,
    InstantSource clock) {
  private static final Duration LONGEST_TICK = Duration.ofSeconds(1);

  /** Returns the time between heartbeats, and between other chores. */
  Duration tick() {
    return failureTimeout.dividedBy(5);
  }

  /** Returns how long to look for other members, which a long failure timeout must not slow. */
  Duration discovery() {
    return tick().compareTo(LONGEST_TICK) < 0 ? tick() : LONGEST_TICK;
  }

  /** Returns how long one peer may hold up a thread, which leaves time for heartbeats. */
  Duration patience() {
    return failureTimeout.dividedBy(2);
  }
}
