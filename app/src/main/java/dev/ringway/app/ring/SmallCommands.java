package dev.ringway.app.ring;

import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.cli.Waiting;
import dev.ringway.app.cli.Words;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.UserException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The orders that begin no change. */
final class SmallCommands {
  private SmallCommands() {}

  @Command(name = "abort", description = "Takes the change under way back, and loses no key.")
  static final class Abort extends PoolCommand {
    @Mixin Waiting waiting = new Waiting();

    @Override
    void run(RingClient client, String pool) {
      Outcome aborted = client.order(Action.ABORT, order);
      if (waiting.isOff()) {
        conclude(
            Action.ABORT,
            State.BEGUN,
            aborted,
            "The change is aborted. 'ringway ring status' shows whether keys are still going back.");
      } else if (reaches(client, aborted, waiting)) {
        conclude(
            Action.ABORT,
            State.COMPLETE,
            aborted,
            "The change is aborted, and the ring is as it was.");
      } else {
        throw new UserException(
            Failure.ABORTED, "The ring has changed meanwhile. See 'ringway ring status'.");
      }
    }
  }

  @Command(name = "rate", description = "Sets the speed of the change under way.")
  static final class Rate extends PoolCommand {
    @Parameters(
        paramLabel = "KEYS_PER_SECOND",
        converter = RingCommand.KeysPerSecond.class,
        description = "The most keys to move in a second, or 'unlimited'.")
    long rate;

    @Override
    void run(RingClient client, String pool) {
      order.rate = rate;
      Outcome done = client.order(Action.RATE, order);
      conclude(Action.RATE, State.COMPLETE, done, "Keys now move " + Words.rate(rate) + ".");
    }
  }

  @Command(
      name = "accept",
      description = "Keeps the old data that a store's server restarted with.")
  static final class Accept extends PoolCommand {
    @Parameters(paramLabel = "SERVER", description = ChangeCommand.SERVER_HELP)
    @Nullable String server;

    @Override
    void run(RingClient client, String pool) {
      order.server = server;
      Outcome done = client.order(Action.ACCEPT, order);
      conclude(
          Action.ACCEPT,
          State.COMPLETE,
          done,
          server + " is back in use, with the data that it has.");
    }
  }

  @Command(
      name = "wipe",
      description = "Deletes the old data that a store's server restarted with.")
  static final class Wipe extends PoolCommand {
    @Parameters(paramLabel = "SERVER", description = ChangeCommand.SERVER_HELP)
    @Nullable String server;

    @Override
    void run(RingClient client, String pool) {
      order.server = server;
      Outcome done = client.order(Action.WIPE, order);
      conclude(Action.WIPE, State.COMPLETE, done, server + " is back in use, and empty.");
    }
  }
}
