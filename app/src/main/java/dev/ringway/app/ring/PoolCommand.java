package dev.ringway.app.ring;

import dev.ringway.app.admin.Order;
import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.cli.Output;
import dev.ringway.app.cli.Waiting;
import dev.ringway.app.config.ConfigurationFile;
import dev.ringway.app.config.Scope;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.Spelling;
import dev.ringway.handover.survey.Plan;
import dev.ringway.pool.PoolSettings;
import dev.ringway.router.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that gives one pool an order. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class PoolCommand implements Runnable {
  /** How far an order has come when its command ends. */
  enum State {
    PLANNED,
    BEGUN,
    COMPLETE
  }

  /** What {@code --json} prints. */
  record Result(
      String pool, String action, String state, long epoch, String goal, @Nullable Plan plan) {}

  @ParentCommand RingCommand ring;
  @Spec CommandSpec spec;
  @Mixin Output output = new Output();

  final Order order = new Order();

  /** Checks the arguments and puts them in the order, before any router is asked. */
  void prepare() {}

  abstract void run(RingClient client, String pool) throws IOException;

  @Override
  public final void run() {
    prepare();
    RingClient client = ring.client();
    List<String> pools = client.pools();
    String pool =
        pools.get(new Origin("--pool").check(() -> Spelling.indexOfPool(ring.pool, pools)));
    order.pool = pool;
    try {
      run(client, pool);
    } catch (IOException e) {
      throw client.unreachable(e);
    }
  }

  /** Orders the ring that the file has for the pool of the same name. */
  void orderRingOf(Path file, String pool) {
    List<PoolSettings> pools =
        ConfigurationFile.read(file, 1, Scope.RINGS).routes().stream().map(Route::pool).toList();
    order.setRing(
        pools.stream()
            .filter(each -> each.name().equals(pool))
            .findAny()
            .orElseThrow(
                () ->
                    new Origin(file.toString())
                        .problem(
                            "the file has no pool '%s'; give its pool the name that the router's has"
                                .formatted(pool))));
  }

  /** Returns a value that may be given as an argument or as a flag, and must be given once. */
  <T> T oneOf(@Nullable T argument, @Nullable T flag, String forms) {
    if ((argument == null) == (flag == null)) {
      throw misuse("give either " + forms);
    }
    return Objects.requireNonNull(argument != null ? argument : flag);
  }

  ParameterException misuse(String causeAndFix) {
    return new ParameterException(spec.commandLine(), causeAndFix);
  }

  boolean reaches(RingClient client, Outcome outcome, Waiting waiting) {
    boolean redraws = !output.isJson() && Ansi.AUTO.enabled();
    Runnable pause = waiting.begin("The change goes on. " + Farewell.ADVICE);
    return new Watcher(client, new ProgressDisplay(output.progress(), redraws), pause)
        .reaches(outcome);
  }

  /** Prints the result, which for people is one last line. */
  void conclude(Action action, State state, Outcome outcome, String line) {
    output.result(
        new Result(
            outcome.pool(),
            Spelling.normalize(action.name()),
            Spelling.normalize(state.name()),
            outcome.epoch(),
            outcome.goal(),
            outcome.plan()),
        line);
  }
}
