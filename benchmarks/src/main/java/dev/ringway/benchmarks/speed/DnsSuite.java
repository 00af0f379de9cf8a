package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.dns.Dnsperf;
import dev.ringway.benchmarks.dns.NameServers;
import dev.ringway.benchmarks.dns.Questions;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Queries per CPU-second of an authoritative DNS server. */
public record DnsSuite(Options options) {
  private static final double TARGET = 1.5;
  private static final int IN_FLIGHT = 100;

  /** With more ports than queries in flight, no two replies can leave as one message. */
  private static final List<Integer> SOURCE_PORTS = List.of(1, 128);

  private static final Setup SETUP = new Setup(0, 0, 0, 1);

  private record DnsDriver(Dnsperf dnsperf) implements Driver {
    @Override
    public Measure measure() {
      return Measure.QUERIES;
    }

    @Override
    public Sample drive(Subject subject, Scenario scenario, Duration duration) {
      Duration before = subject.cpu();
      Dnsperf.Result result =
          dnsperf.run(subject.target().port(), scenario.shape().connections(), IN_FLIGHT, duration);
      Duration cpu = subject.cpu().minus(before);
      return new Sample(
          result.replies(), result.wall(), cpu, result.meanMicros(), OptionalDouble.empty());
    }
  }

  public List<Row> run() throws IOException {
    List<Row> rows = new ArrayList<>();
    if (!options.has(Dnsperf.PROGRAM)) {
      return rows;
    }
    try (Stage stage = new Stage(SETUP, Cores.available(), zoneIsInItsFile -> {})) {
      for (Questions questions : Questions.values()) {
        for (int ports : SOURCE_PORTS) {
          rows.addAll(race(stage, questions, ports));
        }
      }
    }
    return rows;
  }

  private List<Row> race(Stage stage, Questions questions, int ports) throws IOException {
    String group = questions.name().toLowerCase(Locale.ROOT).replace('_', '-');
    String name = ports == 1 ? "1-port" : ports + "-ports";
    Scenario scenario = new Scenario(group, SETUP, new Shape(ports, 1, 1), 100, TARGET);
    if (!options.wantsRow(scenario.row(name))) {
      return List.of();
    }
    return new Race(stage, scenario, new DnsDriver(new Dnsperf(questions)), options)
        .run(List.of(entrant("ringway", NameServers::ringway).named(name)), peers());
  }

  private List<Entrant> peers() {
    return List.of(entrant("gdnsd", NameServers::gdnsd), entrant("nsd", NameServers::nsd)).stream()
        .filter(peer -> options.wantsPeer(peer.name()) && options.has(peer.name()))
        .toList();
  }

  private static Entrant entrant(String name, Supplier<RealServer> start) {
    // The driver asks nothing of a dialect.
    Dialect dialect = new Dialect("dns", Protocol.TEXT, false);
    Recipe server = new Recipe(name, noBackends -> start.get());
    return new Entrant(name, "one thread", dialect, List.of(server), List.of());
  }
}
