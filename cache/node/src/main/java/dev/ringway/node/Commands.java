package dev.ringway.node;

import dev.ringway.protocol.Request;

/** The data commands of one protocol, on one thread. */
interface Commands<R extends Request> {
  /** Runs the request that the keyspace has begun, and writes its reply. */
  void run(R request, Client client);

  /** True only for a request that changes nothing. */
  boolean onlyReads(R request);

  /** Takes note of a request that will not run. */
  default void refused(R request) {}
}
