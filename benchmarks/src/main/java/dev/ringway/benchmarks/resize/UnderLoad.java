package dev.ringway.benchmarks.resize;

import static dev.ringway.benchmarks.resize.ResizeSuite.KEYS;
import static java.time.Duration.ofSeconds;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.SteadyLoad;
import dev.ringway.benchmarks.load.Timeline.Span;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.resize.Disturbance.Schedule;
import dev.ringway.benchmarks.resize.Disturbance.Times;
import dev.ringway.benchmarks.resize.Move.Period;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Hit rate and latency during a resize at the default rate limit. */
record UnderLoad(Cache backend, Options options) {
  private static final String DROP = "hit-rate-drop";
  private static final String P99_CHANGE = "p99-change";
  private static final String P99_STEP = "p99-step";
  private static final String TWEMPROXY = "twemproxy";

  private static final double MOST_POINTS = 0.1;
  private static final double MOST_TIMES_STEADY = 2;
  private static final int TWEMPROXY_MBUF_SIZE = 16_384;

  private static final Schedule FULL = new Schedule(ofSeconds(15), ofSeconds(10), ofSeconds(5));
  private static final Schedule QUICK = new Schedule(ofSeconds(6), ofSeconds(4), ofSeconds(2));

  /** twemproxy needs no warm-up, and its worst second is its first. */
  private static final Schedule PEER = new Schedule(ofSeconds(1), ofSeconds(1), ofSeconds(2));

  List<Row> run() throws IOException {
    if (!ResizeSuite.wantsAny(options, backend, DROP, P99_CHANGE, P99_STEP)) {
      return List.of();
    }
    List<Disturbance> runs = new ArrayList<>();
    for (int round = 1; round <= options.rounds(); round++) {
      Disturbance run = growRing();
      System.err.printf(
          "round %-2d drop %.2f points, %d failed; p99 %,d us steady, %,d in the change, %,d in"
              + " the move step%n",
          round,
          run.drop(),
          run.fromChangeOn().failures(),
          p99(run.steady()),
          p99(run.change()),
          p99(run.step()));
      runs.add(run);
    }
    return List.of(
        dropRow(runs),
        latencyRow(P99_CHANGE, runs, Disturbance::change),
        latencyRow(P99_STEP, runs, Disturbance::step));
  }

  private Disturbance growRing() throws IOException {
    try (Ring ring = new Ring(backend, KEYS)) {
      ring.fillAndWarmUp(options.warmup());
      System.err.printf(
          "Growing under load over %s, pid %d%n", backend.label(), ring.router().pid());
      Disturbance run =
          Disturbance.of(
              ring.router().port(),
              backend.protocol(),
              KEYS,
              options.quick() ? QUICK : FULL,
              load -> {
                Move move = ring.grow();
                return new Times(move.command(), move.step());
              });
      ring.verify();
      return run;
    }
  }

  /** The new proxy listens before the old one ends, which is the kindest restart there is. */
  private Disturbance restartTwemproxy() throws IOException {
    try (Fleet fleet = Fleet.start(backend, KEYS);
        RealServer before = twemproxy(fleet.founders());
        RealServer after = twemproxy(fleet.servers())) {
      fleet.fill(before, IntStream.range(0, KEYS));
      return Disturbance.of(
          before.port(), backend.protocol(), KEYS, PEER, load -> restart(load, before, after));
    }
  }

  private static Times restart(SteadyLoad load, RealServer before, RealServer after) {
    Instant from = Instant.now();
    load.reconnectTo(after.port());
    before.kill();
    Period restart = new Period(from, Instant.now());
    return new Times(restart, restart);
  }

  private RealServer twemproxy(List<RealServer> servers) {
    return Proxies.twemproxy(backend.protocol(), servers, TWEMPROXY_MBUF_SIZE);
  }

  /** The target is the ratio at which our drop is exactly the most that is allowed. */
  private Row dropRow(List<Disturbance> runs) throws IOException {
    String name = ResizeSuite.rowName(DROP, backend);
    Figure peer =
        options.wantsRow(name) && options.wantsPeer(TWEMPROXY) && options.has("nutcracker")
            ? worstDrop(TWEMPROXY, List.of(restartTwemproxy()))
            : new Figure("allowed", MOST_POINTS);
    Figure ours = worstDrop("router", runs);
    return new Row(name, Unit.POINTS_OF_HIT_RATE, ours, List.of(peer), peer.value() / MOST_POINTS);
  }

  private static Figure worstDrop(String name, List<Disturbance> runs) {
    Disturbance worst = Collections.max(runs, Comparator.comparingDouble(Disturbance::drop));
    return new Figure(
        name,
        worst.drop(),
        Map.of(
            "samples", runs.stream().map(Disturbance::drop).toList(),
            "steady_hit_percent", worst.steady().hitPercent(),
            "hit_percent_by_second", worst.hitPercentBySecond(),
            "failed_requests", runs.stream().mapToLong(r -> r.fromChangeOn().failures()).sum()));
  }

  /** Takes both figures from one run: the median by their quotient, or the worse of two. */
  private Row latencyRow(String figure, List<Disturbance> runs, Function<Disturbance, Span> part) {
    ToDoubleFunction<Disturbance> times = run -> (double) p99(part.apply(run)) / p99(run.steady());
    Disturbance median =
        runs.stream().sorted(Comparator.comparingDouble(times)).toList().get(runs.size() / 2);
    return new Row(
        ResizeSuite.rowName(figure, backend),
        Unit.MICROSECONDS,
        latency("router", part.apply(median), runs.stream().map(part).toList()),
        List.of(
            latency("steady", median.steady(), runs.stream().map(Disturbance::steady).toList())),
        1 / MOST_TIMES_STEADY);
  }

  private static Figure latency(String name, Span span, List<Span> rounds) {
    return new Figure(
        name,
        p99(span),
        Map.ofEntries(
            Map.entry("samples", rounds.stream().map(UnderLoad::p99).toList()),
            Map.entry("p50_us", span.latencyMicrosAt(50)),
            Map.entry(Figure.P999, span.latencyMicrosAt(99.9)),
            Map.entry("p99_us_by_second", span.seconds().stream().map(UnderLoad::p99).toList()),
            Map.entry("send_delay_p99_us", span.sendDelayMicrosAt(99))));
  }

  private static int p99(Span span) {
    return span.latencyMicrosAt(99);
  }
}
