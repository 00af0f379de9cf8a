package dev.ringway.benchmarks.speed;

import static dev.ringway.benchmarks.speed.Scenario.MULTIGET;
import static dev.ringway.benchmarks.speed.Scenario.PIPELINE;
import static dev.ringway.benchmarks.speed.Scenario.SINGLE;
import static dev.ringway.benchmarks.speed.Scenario.STANDARD;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The node and the router far from their headline workloads, with the worst row first. */
public final class WideSuite {
  private static final String JAVA_OPTIONS = "RINGWAY_JAVA_OPTS";
  private static final Shape FEW = new Shape(8, 1, 1);

  private final Options options;

  public WideSuite(Options options) {
    this.options = options;
  }

  public List<Row> run() throws IOException {
    List<Row> rows = new ArrayList<>();
    rows.addAll(run("node", new NodeLineup(options), scenarios("node")));
    List<Scenario> routed = scenarios("router");
    for (int servers : List.of(20, 100)) {
      Setup ring = new Setup(1_000_000, 100, 64 * servers, 1).withServers(servers);
      routed.add(keepingUp("router", servers + "-servers", ring, PIPELINE, 90));
      routed.add(keepingUp("router", servers + "-servers-multiget", ring, MULTIGET, 90));
    }
    rows.addAll(run("router", new RouterLineup(options), routed));
    rows.sort(Row.WORST_FIRST);
    return rows;
  }

  private List<Row> run(String part, Lineup lineup, List<Scenario> scenarios) throws IOException {
    List<Row> rows = new ArrayList<>(new SpeedSuite(lineup, scenarios, options).run());
    rows.addAll(new LifeOfAProcess(part, lineup, options).run());
    return rows;
  }

  private List<Scenario> scenarios(String part) {
    Dataset usual = STANDARD.data();
    Setup longKeys = STANDARD.with(usual.withKeyBytes(250));
    Setup expiring = STANDARD.with(usual.withExpiries(0, 2, 10, 60, 3600));
    Setup kilobytes = new Setup(400_000, 1000, 1024, 1);
    Setup large = new Setup(4000, 100_000, 1024, 1);
    Setup largest = new Setup(400, 1_000_000, 1024, 1);
    Setup evicting = new Setup(600_000, 1000, 256, 1);
    List<Scenario> all =
        new ArrayList<>(
            List.of(
                keepingUp(part, "values-10b", STANDARD.with(new Dataset(10)), PIPELINE, 90),
                keepingUp(part, "values-1kb", kilobytes, PIPELINE, 90),
                keepingUp(part, "values-100kb", large, FEW, 90),
                keepingUp(part, "values-100kb-writes", large, FEW, 10),
                keepingUp(part, "values-1mb", largest, FEW, 90),
                keepingUp(part, "values-1mb-writes", largest, FEW, 10),
                keepingUp(part, "keys-250b", longKeys, PIPELINE, 90),
                keepingUp(part, "skewed", STANDARD, PIPELINE, 50).withSkew(),
                keepingUp(part, "1-connection", STANDARD, new Shape(1, 1, 1), 90),
                keepingUp(part, "5000-connections", STANDARD, new Shape(5000, 1, 1), 90),
                keepingUp(part, "evicting-1kb", evicting, PIPELINE, 10),
                keepingUp(part, "mixed-expiry", expiring, PIPELINE, 50),
                keepingUp(
                    part, "10-million-keys", new Setup(10_000_000, 100, 3072, 1), PIPELINE, 90),
                keepingUp(part, "two-threads", new Setup(1_000_000, 100, 1024, 2), SINGLE, 90)));
    String own = Objects.requireNonNullElse(System.getenv(JAVA_OPTIONS), "");
    all.addAll(on(part, "epoll", JAVA_OPTIONS, own + " -Dringway.transport=epoll"));
    options.otherJava().ifPresent(jdk -> all.addAll(on(part, "other-java", "JAVA_HOME", "" + jdk)));
    return all;
  }

  private static List<Scenario> on(String part, String name, String variable, String value) {
    Setup setup = STANDARD.withVariable(variable, value);
    return List.of(
        keepingUp(part, name + "-one-at-a-time", setup, SINGLE, 90),
        keepingUp(part, name + "-pipeline", setup, PIPELINE, 90));
  }

  private static Scenario keepingUp(
      String part, String name, Setup setup, Shape shape, int readPercent) {
    return new Scenario(part + "/" + name, setup, shape, readPercent, 1);
  }
}
