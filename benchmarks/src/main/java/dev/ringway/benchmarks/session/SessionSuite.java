package dev.ringway.benchmarks.session;

import static java.util.Objects.requireNonNull;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.benchmarks.servers.Warmup;
import dev.ringway.benchmarks.web.Replies;
import dev.ringway.benchmarks.web.Wrk;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The same servlet with Ringway's sessions and with Spring Session Data Redis, on one Redis. */
public record SessionSuite(Options options) {
  private static final List<String> FIGURES = List.of("store-cost", "requests", "round-trips");
  private static final Pattern READS = Pattern.compile("total_reads_processed:(\\d+)");

  private record Entrant(Side side, RealServer server, Visitors visitors) {}

  /** The CPU time is that of the application server and of Redis together. */
  private record Sample(double perSecond, double cpuMicros) {}

  public List<Row> run() throws IOException {
    List<String> scenarios =
        Stream.of("read", "write")
            .filter(
                name -> FIGURES.stream().anyMatch(figure -> options.wantsRow(name + "/" + figure)))
            .toList();
    if (scenarios.isEmpty() || !options.has("redis-server") || !options.has(Wrk.PROGRAM)) {
      return List.of();
    }
    List<RealServer> servers = new ArrayList<>();
    try (ScratchFolder folder = ScratchFolder.create();
        RealServer redis = RealServer.redis()) {
      try {
        List<Entrant> entrants = new ArrayList<>();
        for (Side side : Side.values()) {
          if (side != Side.SPRING_SESSION || options.wantsPeer(side.label)) {
            RealServer server = SessionServer.start(side, redis, folder.path());
            servers.add(server);
            entrants.add(new Entrant(side, server, new Visitors(server)));
          }
        }
        List<Row> rows = new ArrayList<>();
        for (String scenario : scenarios) {
          rows.addAll(measure(scenario, entrants, redis));
        }
        return rows.stream().filter(row -> options.wantsRow(row.name())).toList();
      } finally {
        servers.forEach(RealServer::close);
      }
    }
  }

  private List<Row> measure(String scenario, List<Entrant> entrants, RealServer redis)
      throws IOException {
    String path = "/" + scenario;
    Map<Side, List<Sample>> samples = new EnumMap<>(Side.class);
    Map<Side, Double> roundTrips = new EnumMap<>(Side.class);
    for (Entrant entrant : entrants) {
      Warmup.run(entrant.server(), options.warmup(), step -> entrant.visitors().load(path, step));
      roundTrips.put(entrant.side(), roundTrips(entrant, path, redis));
    }
    List<Entrant> order = new ArrayList<>(entrants);
    for (int round = 0; round < options.rounds(); round++) {
      for (Entrant entrant : order) {
        samples
            .computeIfAbsent(entrant.side(), none -> new ArrayList<>())
            .add(sample(entrant, path, redis));
      }
      Collections.reverse(order);
    }
    Function<Side, List<Sample>> of = side -> requireNonNull(samples.get(side));
    double withoutStore = Median.of(of.apply(Side.CONTAINER), Sample::cpuMicros);
    List<Side> peers =
        samples.containsKey(Side.SPRING_SESSION) ? List.of(Side.SPRING_SESSION) : List.of();
    return List.of(
        row(
            scenario + "/store-cost",
            Unit.CPU_MICROSECONDS_PER_REQUEST,
            2,
            peers,
            side -> Median.of(of.apply(side), Sample::cpuMicros) - withoutStore),
        row(
            scenario + "/requests",
            Unit.REQUESTS_PER_SECOND,
            1,
            peers,
            side -> Median.of(of.apply(side), Sample::perSecond)),
        row(
            scenario + "/round-trips",
            Unit.ROUND_TRIPS_PER_REQUEST,
            1,
            peers,
            side -> requireNonNull(roundTrips.get(side))));
  }

  private static Row row(
      String name, Unit unit, double target, List<Side> peers, ToDoubleFunction<Side> figure) {
    Function<Side, Figure> of = side -> new Figure(side.label, figure.applyAsDouble(side));
    return new Row(name, unit, of.apply(Side.RINGWAY), peers.stream().map(of).toList(), target);
  }

  private Sample sample(Entrant entrant, String path, RealServer redis) {
    Duration before = Usage.cpu(entrant.server()).plus(Usage.cpu(redis));
    Replies replies = entrant.visitors().load(path, options.sample());
    Duration cpu = Usage.cpu(entrant.server()).plus(Usage.cpu(redis)).minus(before);
    Sample sample =
        new Sample(
            replies.count() * 1e9 / replies.wall().toNanos(),
            cpu.toNanos() / 1e3 / replies.count());
    System.err.printf(
        Locale.ROOT,
        "%s %s (pid %d): %,.0f requests a second, %.1f us of CPU each%n",
        path,
        entrant.side().label,
        entrant.server().pid(),
        sample.perSecond(),
        sample.cpuMicros());
    return sample;
  }

  /** With one request at a time, each read that Redis makes of a socket is one round trip. */
  private static double roundTrips(Entrant entrant, String path, RealServer redis)
      throws IOException {
    try (Wire wire = Wire.to(redis.port())) {
      long before = socketReads(wire);
      int requests = entrant.visitors().askOneByOne(path);
      return (socketReads(wire) - before - 1.0) / requests;
    }
  }

  private static long socketReads(Wire redis) {
    return Long.parseLong(
        READS.matcher(redis.call("INFO", "stats")).results().findFirst().orElseThrow().group(1));
  }
}
