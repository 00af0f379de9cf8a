package dev.ringway.app.balancer;

import dev.ringway.app.admin.BalancerOrder;
import dev.ringway.app.admin.BalancerOrder.Action;
import dev.ringway.app.admin.BalancerReport;
import dev.ringway.app.admin.BalancerReport.BackendReport;
import dev.ringway.app.admin.Json;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.cli.Waiting;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Subcommands that act on the balancer which their parent command runs. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BalancerCommands {
  private BalancerCommands() {}

  /** Prints a report. */
  @Command(name = "status", description = "Shows a running balancer's backends and figures.")
  public static final class Status extends AdminCommand {
    @Override
    protected void run(AdminClient client) throws IOException {
      String answer = client.ask(path());
      if (output.isJson()) {
        output.encodedResult(answer);
      } else {
        StatusText.of(balancer(), Json.readAnswer(answer, BalancerReport.class))
            .forEach(output::say);
      }
    }
  }

  abstract static class OfBackend extends AdminCommand {
    @Parameters(paramLabel = "BACKEND", description = "Its URL, HOST:PORT or name.")
    String backend;

    @Option(names = "--group", paramLabel = "NAME", description = "Only in this group.")
    @Nullable String group;

    /** Returns the backends that it has changed. */
    List<BackendReport> order(AdminClient client, Action action) throws IOException {
      BalancerOrder order = new BalancerOrder();
      order.backend = backend;
      order.group = group;
      return Arrays.asList(order(client, action, order, BackendReport[].class));
    }
  }

  /** At an edge, ends when the backend can be stopped without failing a request. */
  @Command(
      name = "drain",
      description = "Gives a backend no new clients. At an edge, waits until it is idle.")
  public static final class Drain extends OfBackend {
    @Mixin Waiting waiting = new Waiting();

    @Override
    protected void run(AdminClient client) throws IOException {
      List<BackendReport> drained = order(client, Action.DRAIN);
      if (drained.get(0).inFlight() == null) {
        output.result(
            drained, backend + " drains: it gets no new clients, and those that it has may go on.");
        return;
      }
      String begun = "%s drains, with %d in flight.".formatted(backend, inFlight(drained));
      if (waiting.isOff() || inFlight(drained) == 0) {
        output.result(drained, begun);
        return;
      }
      output.say(begun);
      Runnable pause = waiting.begin(backend + " goes on draining.");
      while (inFlight(drained) > 0) {
        pause.run();
        drained = reread(client, drained);
      }
      output.result(drained, backend + " is idle.");
    }

    private List<BackendReport> reread(AdminClient client, List<BackendReport> drained)
        throws IOException {
      return Json.readAnswer(client.ask(path()), BalancerReport.class).backends().stream()
          .filter(
              one ->
                  drained.stream()
                      .anyMatch(
                          it -> it.group().equals(one.group()) && it.name().equals(one.name())))
          .toList();
    }

    private static int inFlight(List<BackendReport> backends) {
      return backends.stream().mapToInt(one -> Objects.requireNonNullElse(one.inFlight(), 0)).sum();
    }
  }

  /** The opposite of {@link Drain}. */
  @Command(name = "undrain", description = "Lets a drained backend take new clients again.")
  public static final class Undrain extends OfBackend {
    @Override
    protected void run(AdminClient client) throws IOException {
      List<BackendReport> changed = order(client, Action.UNDRAIN);
      output.result(
          changed, changed.stream().map(one -> one.name() + " is " + one.state() + ".").toList());
    }
  }

  /** Fails, and changes nothing, if the files have a mistake. */
  @Command(name = "reload", description = "Makes a running balancer read its files again.")
  public static final class Reload extends AdminCommand {
    @Override
    protected void run(AdminClient client) throws IOException {
      output.result(
          order(client, Action.RELOAD, new BalancerOrder(), BalancerReport.class), "Reloaded.");
    }
  }
}
