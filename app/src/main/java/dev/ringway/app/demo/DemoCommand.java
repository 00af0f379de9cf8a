package dev.ringway.app.demo;

import dev.ringway.app.cli.Output;
import dev.ringway.app.input.FlagParser;
import dev.ringway.app.input.Parse;
import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Runs an example application, and grows its cache under traffic in three ways.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Callable<Integer> {
  /** The launcher sets it. */
  private static final String EXAMPLE_JAR = "RINGWAY_EXAMPLE_JAR";

  @Spec CommandSpec spec;

  @Mixin Output output = new Output();

  @Option(names = "--keep", description = "Leaves the application running, until Ctrl-C.")
  boolean keep;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the page and the plot go (default: ./${DEFAULT-VALUE}).")
  Path out = Path.of("ringway-demo");

  @Option(
      names = "--users",
      paramLabel = "N",
      converter = Count.class,
      description = "Accounts, each with a feed (default: ${DEFAULT-VALUE}).")
  int users = 1000;

  @Option(
      names = "--rate",
      paramLabel = "N",
      converter = Count.class,
      description = "Requests a second (default: ${DEFAULT-VALUE}).")
  int rate = 800;

  @Option(
      names = "--watch",
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "How long to measure after each resize begins (default: ${DEFAULT-VALUE}).")
  int watchSeconds = 12;

  DemoCommand() {}

  @Override
  public Integer call() throws InterruptedException {
    Path example = exampleJar();
    Report report = Report.in(out);
    Progress progress = new Progress(spec.commandLine().getErr());
    try (Processes processes = new Processes()) {
      try {
        Site site = Site.start(processes, example, users, progress);
        new Visitor(site).postAndRead(progress);
        List<Result> results = measure(site, progress);
        report.write(results, users, rate);
        if (output.isJson()) {
          output.encodedResult(Report.json(results));
        } else {
          Report.table(results).lines().forEach(output::say);
        }
        if (results.stream().anyMatch(result -> result.timeline().meanRequests() < 0.9 * rate)) {
          progress.say(
              "This machine did not keep up, so only the keys lost can be compared. Lower --rate.");
        }
        progress.say("The plot is in " + report.page());
        if (keep) {
          progress.say(site.invitation());
          processes.awaitClosing();
        }
      } catch (IOException | RuntimeException failure) {
        // After Ctrl-C, everything fails. Otherwise a process that has ended is the likely cause.
        if (!processes.isClosed()) {
          processes.requireAlive();
          throw failure instanceof UserException known
              ? known
              : new UserException("The demo failed: " + failure + ". Run it again.");
        }
      }
    }
    return ExitCode.OK;
  }

  private List<Result> measure(Site site, Progress progress)
      throws IOException, InterruptedException {
    List<Result> results = new ArrayList<>();
    try (CacheRing ring = new CacheRing(site)) {
      for (Strategy strategy : Strategy.values()) {
        progress.say(
            "%d of %d: %s".formatted(results.size() + 1, Strategy.values().length, strategy.title));
        try (Traffic traffic = new Traffic(site.url(), users, rate)) {
          Duration watch = Duration.ofSeconds(watchSeconds);
          results.add(new Experiment(strategy, ring, traffic, progress).run(watch));
        }
      }
    }
    return results;
  }

  private static Path exampleJar() {
    Path jar = Path.of(System.getenv().getOrDefault(EXAMPLE_JAR, "")).toAbsolutePath();
    if (!Files.isRegularFile(jar)) {
      throw new UserException(
          "%s does not name the example's jar. Unset it, and run './ringway demo' from a checkout."
              .formatted(EXAMPLE_JAR));
    }
    return jar;
  }

  static final class Count extends FlagParser<Integer> {
    Count() {
      super(text -> Parse.number(text, 50, 10_000));
    }
  }

  static final class Seconds extends FlagParser<Integer> {
    Seconds() {
      super(text -> Parse.number(text, 1, 60));
    }
  }
}
