package dev.ringway.app.queue;

import picocli.CommandLine.Command;

/** {@code ringway queue}. */
@Command(
    name = "queue",
    description = "Shows a broker's queues, and repairs their dead letters.",
    subcommands = {
      StatusCommand.class,
      DeadCommand.class,
      RepairCommands.Replay.class,
      RepairCommands.Discard.class
    })
public final class QueueCommand {}
