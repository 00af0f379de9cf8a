package dev.ringway.app.ring;

import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.input.Parse;
import dev.ringway.handover.survey.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "plan", description = "Says what a change would move, and changes nothing.")
final class PlanCommand extends PoolCommand {
  private static final String FORMS =
      "add HOST:PORT, remove SERVER, weight SERVER WEIGHT or apply FILE";
  private static final Map<String, Action> VERBS =
      Map.of(
          "add",
          Action.ADD,
          "remove",
          Action.REMOVE,
          "weight",
          Action.WEIGHT,
          "apply",
          Action.APPLY);

  @Parameters(
      paramLabel = "CHANGE",
      description = FORMS + ". A server alone is removed if it is in the ring, and else added.")
  List<String> words = new ArrayList<>();

  @Option(names = "--config", paramLabel = "FILE", description = "The file to apply.")
  @Nullable Path file;

  @Option(names = "--name", paramLabel = "NAME", description = "The name of the server to add.")
  @Nullable String name;

  @Option(
      names = "--weight",
      paramLabel = "WEIGHT",
      converter = RingCommand.WeightNumber.class,
      description = "The server's weight.")
  @Nullable Integer weight;

  @Mixin MoveFlags move = new MoveFlags();

  /** Null while only the ring can tell. */
  private @Nullable Action action;

  @Override
  void prepare() {
    Queue<String> rest = new ArrayDeque<>(words);
    if (!rest.isEmpty() && VERBS.containsKey(rest.element())) {
      action = VERBS.get(rest.remove());
    } else if (file != null) {
      action = Action.APPLY;
    }
    String subject = rest.poll();
    if (action == Action.APPLY) {
      file = oneOf(subject == null ? null : Path.of(subject), file, "FILE or --config");
    } else if (subject == null || file != null) {
      throw misuse("say what to plan: " + FORMS);
    } else {
      order.server = subject;
    }
    if (action == Action.WEIGHT) {
      weight = oneOf(rest.isEmpty() ? null : number(rest.remove()), weight, "WEIGHT or --weight");
    }
    if (!rest.isEmpty()) {
      throw misuse("that is not one change; write " + FORMS);
    }
    order.name = name;
    order.weight = weight;
    order.plan = true;
    move.addTo(order);
  }

  private int number(String text) {
    try {
      return Parse.number(text, 1, Integer.MAX_VALUE);
    } catch (IllegalArgumentException malformed) {
      throw misuse("WEIGHT: " + malformed.getMessage());
    }
  }

  @Override
  void run(RingClient client, String pool) throws IOException {
    if (file != null) {
      orderRingOf(file, pool);
    }
    Action planned = action != null ? action : meant(client.report(pool));
    Outcome outcome = client.order(planned, order);
    if (!output.isJson()) {
      Plan plan = Objects.requireNonNull(outcome.plan());
      PlanText.transfers(plan).forEach(output::say);
      output.say(PlanText.summary(plan, move.rate));
      PlanText.warnings(plan).forEach(output::say);
    }
    conclude(planned, State.PLANNED, outcome, "Nothing was changed.");
  }

  private Action meant(RingReport report) {
    boolean isMember =
        report.servers().stream()
            .anyMatch(
                each -> each.label().equals(order.server) || each.address().equals(order.server));
    if (!isMember) {
      return Action.ADD;
    }
    return weight == null ? Action.REMOVE : Action.WEIGHT;
  }
}
