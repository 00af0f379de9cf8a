package dev.ringway.app.edge;

import dev.ringway.app.admin.EdgeOrder;
import dev.ringway.app.admin.EdgeOrder.Action;
import dev.ringway.app.admin.EdgeReport;
import dev.ringway.app.admin.EdgeReport.BackendReport;
import dev.ringway.app.admin.Json;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.TextFile;
import dev.ringway.app.input.UserException;
import dev.ringway.app.ring.AdminClient;
import dev.ringway.edge.cache.Warmup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands of {@code ringway edge}. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class EdgeCommands {
  private EdgeCommands() {}

  /** Prints a report. */
  @Command(name = "status", description = "Shows a running edge's backends and figures.")
  public static final class Status extends AdminCommand {
    @Option(names = "--json", description = "Prints the admin API's answer as it is.")
    boolean json;

    @Override
    void run(AdminClient client) throws IOException {
      String answer = client.ask("/edge");
      if (json) {
        say(answer.strip());
      } else {
        StatusText.of(Json.readAnswer(answer, EdgeReport.class)).forEach(this::say);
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
      EdgeOrder order = new EdgeOrder();
      order.backend = backend;
      order.group = group;
      return Arrays.asList(order(client, action, order, BackendReport[].class));
    }
  }

  /** Ends when the backend can be stopped without failing a request. */
  @Command(
      name = "drain",
      description = "Gives a backend no new clients, and waits until it is idle.")
  public static final class Drain extends OfBackend {
    private static final Duration POLL = Duration.ofMillis(200);

    @Option(names = "--no-wait", description = "Returns at once.")
    boolean returnsAtOnce;

    @Override
    void run(AdminClient client) throws IOException {
      List<BackendReport> drained = order(client, Action.DRAIN);
      int left = inFlight(drained, drained);
      say("%s drains, with %d in flight.".formatted(backend, left));
      if (returnsAtOnce || left == 0) {
        return;
      }
      while (left > 0) {
        LockSupport.parkNanos(POLL.toNanos());
        left = inFlight(drained, Json.readAnswer(client.ask("/edge"), EdgeReport.class).backends());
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
          .mapToInt(BackendReport::inFlight)
          .sum();
    }
  }

  /** The opposite of {@link Drain}. */
  @Command(name = "undrain", description = "Lets a drained backend take new clients again.")
  public static final class Undrain extends OfBackend {
    @Override
    void run(AdminClient client) throws IOException {
      order(client, Action.UNDRAIN).forEach(one -> say(one.name() + " is " + one.state() + "."));
    }
  }

  /** Fails, and changes nothing, if the files have a mistake. */
  @Command(name = "reload", description = "Makes a running edge read its files again.")
  public static final class Reload extends AdminCommand {
    @Override
    void run(AdminClient client) throws IOException {
      order(client, Action.RELOAD, new EdgeOrder(), EdgeReport.class);
      say("Reloaded.");
    }
  }

  /** Fails if any URL is not in the cache afterwards. */
  @Command(name = "warm", description = "Fills the cache from a list of URLs.")
  public static final class Warm extends AdminCommand {
    /** The admin API takes a MiB at a time. */
    private static final int BATCH = 50;

    @Parameters(paramLabel = "FILE", description = "One URL on each line.")
    Path file;

    @Override
    void run(AdminClient client) throws IOException {
      Origin origin = new Origin(file.toString());
      List<String> urls = origin.check(() -> Warmup.parse(TextFile.read(file, origin)));
      int cached = 0;
      for (int from = 0; from < urls.size(); from += BATCH) {
        EdgeOrder order = new EdgeOrder();
        order.urls = urls.subList(from, Math.min(urls.size(), from + BATCH));
        Warmup.Report report = order(client, Action.WARM, order, Warmup.Report.class);
        report.problems().forEach(this::say);
        cached += report.cached();
      }
      String result = "%d of %d URLs are cached.".formatted(cached, urls.size());
      if (cached < urls.size()) {
        throw new UserException(result);
      }
      say(result);
    }
  }
}
