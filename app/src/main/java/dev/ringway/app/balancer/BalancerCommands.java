package dev.ringway.app.balancer;

import dev.ringway.app.admin.BalancerOrder;
import dev.ringway.app.admin.BalancerOrder.Action;
import dev.ringway.app.admin.BalancerReport;
import dev.ringway.app.admin.BalancerReport.BackendReport;
import dev.ringway.app.admin.Json;
import dev.ringway.app.ring.AdminClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Subcommands that act on the balancer which their parent command runs. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BalancerCommands {
  private BalancerCommands() {}

  /** Prints a report. */
  @Command(name = "status", description = "Shows a running balancer's backends and figures.")
  public static final class Status extends AdminCommand {
    @Option(names = "--json", description = "Prints the admin API's answer as it is.")
    boolean json;

    @Override
    protected void run(AdminClient client) throws IOException {
      String answer = client.ask(path());
      if (json) {
        say(answer.strip());
      } else {
        StatusText.of(balancer(), Json.readAnswer(answer, BalancerReport.class)).forEach(this::say);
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
    private static final Duration POLL = Duration.ofMillis(200);

    @Option(names = "--no-wait", description = "Returns at once.")
    boolean returnsAtOnce;

    @Override
    protected void run(AdminClient client) throws IOException {
      List<BackendReport> drained = order(client, Action.DRAIN);
      if (drained.get(0).inFlight() == null) {
        say(backend + " drains: it gets no new clients, and those that it has may go on.");
        return;
      }
      int left = inFlight(drained, drained);
      say("%s drains, with %d in flight.".formatted(backend, left));
      if (returnsAtOnce || left == 0) {
        return;
      }
      while (left > 0) {
        LockSupport.parkNanos(POLL.toNanos());
        left =
            inFlight(drained, Json.readAnswer(client.ask(path()), BalancerReport.class).backends());
      }
      say(backend + " is idle.");
    }

    private static int inFlight(List<BackendReport> drained, List<BackendReport> now) {
      return now.stream()
          .filter(
              one ->
                  drained.stream()
                      .anyMatch(
                          it -> it.group().equals(one.group()) && it.name().equals(one.name())))
          .mapToInt(one -> Objects.requireNonNullElse(one.inFlight(), 0))
          .sum();
    }
  }

  /** The opposite of {@link Drain}. */
  @Command(name = "undrain", description = "Lets a drained backend take new clients again.")
  public static final class Undrain extends OfBackend {
    @Override
    protected void run(AdminClient client) throws IOException {
      order(client, Action.UNDRAIN).forEach(one -> say(one.name() + " is " + one.state() + "."));
    }
  }

  /** Fails, and changes nothing, if the files have a mistake. */
  @Command(name = "reload", description = "Makes a running balancer read its files again.")
  public static final class Reload extends AdminCommand {
    @Override
    protected void run(AdminClient client) throws IOException {
      order(client, Action.RELOAD, new BalancerOrder(), BalancerReport.class);
      say("Reloaded.");
    }
  }
}
