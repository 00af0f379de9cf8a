package dev.ringway.benchmarks;

import dev.ringway.benchmarks.capacity.EvictionSuite;
import dev.ringway.benchmarks.capacity.MemorySuite;
import dev.ringway.benchmarks.capacity.RestartSuite;
import dev.ringway.benchmarks.capacity.SizingSuite;
import dev.ringway.benchmarks.l4.L4Suite;
import dev.ringway.benchmarks.messaging.MessagingSuite;
import dev.ringway.benchmarks.replicated.ReplicatedSuite;
import dev.ringway.benchmarks.report.Report;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.resize.ResizeSuite;
import dev.ringway.benchmarks.session.SessionSuite;
import dev.ringway.benchmarks.speed.ClientSuite;
import dev.ringway.benchmarks.speed.DnsSuite;
import dev.ringway.benchmarks.speed.EdgeSuite;
import dev.ringway.benchmarks.speed.SpeedSuite;
import dev.ringway.benchmarks.speed.WideSuite;
import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Measures Ringway beside its peers. See docs/benchmarks.md.",
    sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
  enum Suite {
    NODE,
    ROUTER,
    CLIENT,
    DNS,
    EDGE,
    L4,
    MEMORY,
    EVICTION,
    SIZING,
    MESSAGING,
    REPLICATED,
    SESSION,
    RESIZE,
    RESTART,
    WIDE,
    ALL
  }

  @Parameters(
      index = "0",
      paramLabel = "SUITE",
      description = "One of ${COMPLETION-CANDIDATES}, in any letter case.")
  private Suite suite = Suite.ALL;

  @Parameters(
      index = "1..*",
      paramLabel = "TRACE",
      description = "For eviction and sizing: one key a line, plain or .xz.")
  private List<Path> traces = new ArrayList<>();

  @Mixin private Options options = new Options();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Benchmarks())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
              command.getErr().println("benchmarks/run: " + cause);
              return 1;
            });
  }

  @Override
  public Integer call() throws IOException {
    options.validate();
    checkTraces();
    boolean measured = false;
    for (Suite each :
        suite == Suite.ALL ? EnumSet.complementOf(EnumSet.of(Suite.ALL)) : List.of(suite)) {
      List<Row> rows = measure(each);
      if (!rows.isEmpty()) {
        Report report = new Report(each.name().toLowerCase(Locale.ROOT), rows);
        System.out.println(report.table());
        Path results = Checkout.root().resolve("benchmarks/target/results");
        System.out.println("Wrote " + report.writeJson(results));
        System.out.println("Wrote " + report.writeChart(results));
        measured = true;
      }
    }
    if (!measured) {
      throw new IllegalArgumentException(
          "no row ran; docs/benchmarks.md lists the names for --rows");
    }
    return 0;
  }

  private void checkTraces() {
    if ((suite == Suite.EVICTION || suite == Suite.SIZING) && traces.isEmpty()) {
      throw new IllegalArgumentException(
          suite.name().toLowerCase(Locale.ROOT) + " needs a trace; add the path of one or more");
    }
    for (Path trace : traces) {
      if (!Files.isRegularFile(trace)) {
        throw new IllegalArgumentException("the trace " + trace + " is not a file");
      }
    }
  }

  private List<Row> measure(Suite one) throws IOException {
    return switch (one) {
      case NODE -> SpeedSuite.node(options).run();
      case ROUTER -> SpeedSuite.router(options).run();
      case CLIENT -> new ClientSuite(options).run();
      case DNS -> new DnsSuite(options).run();
      case EDGE -> new EdgeSuite(options).run();
      case L4 -> new L4Suite(options).run();
      case MEMORY -> new MemorySuite(options).run();
      case EVICTION -> new EvictionSuite(options).run(traces);
      case SIZING -> new SizingSuite(options).run(traces);
      case MESSAGING -> new MessagingSuite(options).run();
      case REPLICATED -> new ReplicatedSuite(options).run();
      case SESSION -> new SessionSuite(options).run();
      case RESIZE -> new ResizeSuite(options).run();
      case RESTART -> new RestartSuite(options).run();
      case WIDE -> new WideSuite(options).run();
      case ALL -> throw new AssertionError();
    };
  }
}
