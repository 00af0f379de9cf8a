package dev.ringway.pool;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.ring.change.Lease;

/** What differs between the links of a party, of its marker reads, and of the handover. */
public interface Conduct {
  /** Says what a new connection asks first. The lease is that of its oldest request. */
  void greet(Greeting greeting, Lease lease);

  /** Whether a request under this lease may be sent now, or its reply be believed. */
  boolean permits(Lease lease, long nowNanos);

  /** What a caller is told when {@link #permits} says no. */
  default String whyNotPermitted() {
    return DeadEnd.NO_LEASE.reason();
  }

  /** Whether to keep off a server that has old data, or another cluster's. */
  default boolean heedsObjections() {
    return true;
  }

  /** Is offered a RESP3 push message, lent for this call. If it says no, that counts as a reply. */
  default boolean takesPush(Reply push) {
    return false;
  }

  /** Writes the request that parts one epoch's requests from the next one's. */
  default void announce(Protocol protocol, Lease lease, Output out) {
    protocol.writeProbe(out);
  }
}
