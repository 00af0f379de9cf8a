package dev.ringway.app.ring;

import dev.ringway.app.admin.Order;
import dev.ringway.cluster.RingRecord;
import picocli.CommandLine.Option;

/** The flags of every change, and of its plan. */
final class MoveFlags {
  @Option(
      names = "--rate",
      paramLabel = "KEYS_PER_SECOND",
      converter = RingCommand.KeysPerSecond.class,
      description =
          "The most keys to move in a second, or 'unlimited' (default: ${DEFAULT-VALUE}).")
  long rate = RingRecord.DEFAULT_RATE;

  @Option(
      names = "--wipe",
      description = "Deletes the data on a server that joins, and stray keys in a store.")
  boolean wipe;

  void addTo(Order order) {
    order.rate = rate;
    order.wipe = wipe;
  }
}
