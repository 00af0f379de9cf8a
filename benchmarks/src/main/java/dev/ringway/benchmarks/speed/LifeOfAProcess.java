package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.SteadyLoad;
import dev.ringway.benchmarks.load.Target;
import dev.ringway.benchmarks.load.Timeline;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.servers.Usage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What only a new process shows: its first seconds, and its memory. In each round every side starts
 * empty and takes a steady load, and then starts again to take all that it can, and a steady load
 * once it is warm.
 */
record LifeOfAProcess(String part, Lineup lineup, Options options) {
  private record Life(
      double idleMib, double coldMicros, double coldSpeed, double warmMicros, double loadedMib) {}

  private record Aspect(String name, Unit unit, ToDoubleFunction<Life> figure) {}

  private record Side(Entrant entrant, List<Life> lives) {}

  private static final List<Aspect> ASPECTS =
      List.of(
          new Aspect("life-first-seconds", Unit.KEYS_PER_CPU_SECOND, Life::coldSpeed),
          new Aspect("life-first-seconds-p99.9", Unit.MICROSECONDS, Life::coldMicros),
          new Aspect("life-steady-p99.9", Unit.MICROSECONDS, Life::warmMicros),
          new Aspect("life-memory-idle", Unit.MIB, Life::idleMib),
          new Aspect("life-memory-loaded", Unit.MIB, Life::loadedMib));

  private static final Scenario LOAD =
      new Scenario("life", Scenario.STANDARD, Scenario.PIPELINE, 50, 1);

  List<Row> run() throws IOException {
    List<Aspect> wanted = ASPECTS.stream().filter(one -> options.wantsRow(rowOf(one))).toList();
    if (wanted.isEmpty()) {
      return List.of();
    }
    Cores cores = Cores.available();
    List<Side> sides =
        entrants(cores).stream().map(one -> new Side(one, new ArrayList<>())).toList();
    List<Side> order = new ArrayList<>(sides);
    for (int round = options.withDefaultRounds(3).rounds(); round > 0; round--) {
      for (Side side : order) {
        side.lives().add(live(side.entrant(), cores));
      }
      Collections.reverse(order);
    }
    return wanted.stream().map(aspect -> row(aspect, sides)).toList();
  }

  /** Returns Ringway, and then the fastest variant of each peer. */
  private List<Entrant> entrants(Cores cores) {
    List<Entrant> ours = lineup.ours(LOAD);
    List<Entrant> all = new ArrayList<>(List.of(ours.get(ours.size() - 1)));
    try (Stage stage = new Stage(LOAD.setup(), cores)) {
      all.addAll(
          new Race(stage, LOAD, new CheckedDriver(), options).fastestOfEach(lineup.peers(LOAD)));
    }
    return all;
  }

  private Life live(Entrant entrant, Cores cores) throws IOException {
    Duration first = Duration.ofSeconds(options.quick() ? 3 : 10);
    double coldMicros;
    try (Stage stage = new Stage(LOAD.setup(), cores, nothing -> {})) {
      coldMicros = steadyTailMicros(stage.wake(entrant), first);
    }
    try (Stage stage = new Stage(LOAD.setup(), cores, nothing -> {})) {
      Subject subject = stage.wake(entrant);
      double idleMib = residentMib(subject);
      double coldSpeed = keysPerCpuSecond(subject, first);
      double warmMicros = steadyTailMicros(subject, first.dividedBy(2));
      Life life = new Life(idleMib, coldMicros, coldSpeed, warmMicros, residentMib(subject));
      System.err.printf("%s: %s%n", entrant.id(), life);
      return life;
    }
  }

  /** It writes every item first, so that all sides end with the same contents. */
  private static double keysPerCpuSecond(Subject subject, Duration duration) throws IOException {
    Setup setup = LOAD.setup();
    Instant end = Instant.now().plus(duration);
    Duration before = subject.cpu();
    try (LoadGenerator load = new LoadGenerator(subject.target(), setup.data(), LOAD.shape())) {
      long keys = load.run(Traffic.writes(IntStream.range(0, setup.keys()))).keys();
      keys += load.run(LOAD.traffic(), Duration.between(Instant.now(), end)).keys();
      return keys * 1e9 / subject.cpu().minus(before).toNanos();
    }
  }

  private static double steadyTailMicros(Subject subject, Duration duration) {
    Target target = subject.target();
    Setup setup = LOAD.setup();
    Timeline timeline;
    Instant start;
    try (SteadyLoad load =
        new SteadyLoad(target.port(), target.protocol(), setup.data(), setup.keys())) {
      timeline = load.timeline();
      start = Instant.now();
      while (Instant.now().isBefore(start.plus(duration))) {
        LockSupport.parkNanos(duration.toNanos() / 100);
      }
    }
    Timeline.Span span = timeline.between(start, start.plus(duration));
    if (span.failures() > 0) {
      throw new IllegalStateException(span.failures() + " requests of a steady load failed");
    }
    return span.latencyMicrosAt(99.9);
  }

  private static double residentMib(Subject subject) throws IOException {
    return Usage.residentBytes(subject.server()) / (double) (1 << 20);
  }

  private Row row(Aspect aspect, List<Side> sides) {
    List<Figure> figures =
        sides.stream()
            .map(
                side -> new Figure(side.entrant().name(), Median.of(side.lives(), aspect.figure())))
            .toList();
    return new Row(
        rowOf(aspect), aspect.unit(), figures.get(0), figures.subList(1, figures.size()), 1);
  }

  private String rowOf(Aspect aspect) {
    return part + "/" + aspect.name();
  }
}
