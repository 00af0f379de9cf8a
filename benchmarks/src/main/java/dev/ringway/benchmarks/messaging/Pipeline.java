package dev.ringway.benchmarks.messaging;

import java.util.function.BooleanSupplier;

/**
 * A producer and a running consumer of one durable queue, through one library. A send counts once
 * the broker has it on disk, and a message is acknowledged only after it is handled.
 */
interface Pipeline {
  /** The most sends that await their confirmation, which is Ringway's own limit. */
  int IN_FLIGHT = 10_000;

  /** Sends as fast as it can. */
  void sendWhile(BooleanSupplier goOn) throws Exception;

  void close() throws Exception;
}
