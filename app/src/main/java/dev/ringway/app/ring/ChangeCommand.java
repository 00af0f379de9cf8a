package dev.ringway.app.ring;

import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.cli.Waiting;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.UserException;
import dev.ringway.handover.survey.Plan;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Begins a change, and follows it to its end. */
abstract class ChangeCommand extends PoolCommand {
  static final String SERVER_HELP = "A server's name or address.";

  @Mixin MoveFlags move = new MoveFlags();
  @Mixin Waiting waiting = new Waiting();

  /** Completes the order, and returns what it is for. */
  abstract Action action(String pool);

  @Override
  final void run(RingClient client, String pool) {
    Action action = action(pool);
    move.addTo(order);
    Outcome begun;
    try (Farewell farewell = new Farewell("The change may begin all the same")) {
      begun = client.order(action, order);
    }
    Plan plan = Objects.requireNonNull(begun.plan());
    output.say("The change has begun. " + PlanText.summary(plan, move.rate));
    PlanText.warnings(plan).forEach(output::say);
    if (waiting.isOff()) {
      conclude(action, State.BEGUN, begun, "'ringway ring status' shows how far it has come.");
    } else if (reaches(client, begun, waiting)) {
      conclude(action, State.COMPLETE, begun, "The change is complete.");
    } else {
      throw new UserException(
          Failure.ABORTED,
          "The change did not complete: it was aborted, or dropped because a server failed. The"
              + " leading router's log says which, and 'ringway ring status' shows the ring.");
    }
  }

  @Command(name = "add", description = "Adds a server, and moves its share of the keys to it.")
  static final class Add extends ChangeCommand {
    @Parameters(paramLabel = "HOST:PORT", description = "The server's address.")
    @Nullable String server;

    @Option(names = "--name", paramLabel = "NAME", description = "A name to place its keys by.")
    @Nullable String name;

    @Option(
        names = "--weight",
        paramLabel = "WEIGHT",
        converter = RingCommand.WeightNumber.class,
        description = "Its share, relative to the other servers' weights (default: 1).")
    @Nullable Integer weight;

    @Override
    Action action(String pool) {
      order.server = server;
      order.name = name;
      order.weight = weight;
      return Action.ADD;
    }
  }

  @Command(name = "remove", description = "Moves a server's keys to the others, and removes it.")
  static final class Remove extends ChangeCommand {
    @Parameters(paramLabel = "SERVER", description = SERVER_HELP)
    @Nullable String server;

    @Override
    Action action(String pool) {
      order.server = server;
      return Action.REMOVE;
    }
  }

  @Command(name = "weight", description = "Gives a server a larger or smaller share of the keys.")
  static final class Weight extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "SERVER", description = SERVER_HELP)
    @Nullable String server;

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "WEIGHT",
        converter = RingCommand.WeightNumber.class,
        description = "Its new weight.")
    @Nullable Integer weight;

    @Option(
        names = "--weight",
        paramLabel = "WEIGHT",
        converter = RingCommand.WeightNumber.class,
        description = "The same, as a flag.")
    @Nullable Integer weightFlag;

    @Override
    void prepare() {
      order.server = server;
      order.weight = oneOf(weight, weightFlag, "WEIGHT or --weight");
    }

    @Override
    Action action(String pool) {
      return Action.WEIGHT;
    }
  }

  @Command(name = "apply", description = "Changes to the servers and the placement in a file.")
  static final class Apply extends ChangeCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "FILE",
        description = "A ringway.yaml or nutcracker.yml.")
    @Nullable Path file;

    @Option(names = "--config", paramLabel = "FILE", description = "The same, as a flag.")
    @Nullable Path fileFlag;

    @Override
    void prepare() {
      file = oneOf(file, fileFlag, "FILE or --config");
    }

    @Override
    Action action(String pool) {
      orderRingOf(Objects.requireNonNull(file), pool);
      return Action.APPLY;
    }
  }
}
