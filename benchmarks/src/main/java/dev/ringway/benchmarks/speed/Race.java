package dev.ringway.benchmarks.speed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Warmup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * One scenario, run by every side in turn, so that a slow spell of the machine falls on all alike.
 * Ringway warms up first, and a heat picks each peer's fastest variant.
 */
record Race(Stage stage, Scenario scenario, Driver driver, Options options) {
  List<Row> run(List<Entrant> ourEntrants, List<Entrant> peerEntrants) throws IOException {
    for (Entrant entrant : ourEntrants) {
      warmUp(entrant);
    }
    List<Results> ours = ourEntrants.stream().map(Results::new).toList();
    List<Results> peers = fastestOfEach(peerEntrants).stream().map(Results::new).toList();

    List<Results> order = new ArrayList<>(Stream.concat(ours.stream(), peers.stream()).toList());
    for (int round = 1; round <= options.rounds(); round++) {
      for (Results side : order) {
        side.add(sample(side.entrant(), "round " + round, options.sample()));
      }
      Collections.reverse(order);
    }

    List<Figure> peerFigures = peers.stream().map(side -> side.median(driver.measure())).toList();
    return ours.stream().map(side -> row(side, peerFigures)).toList();
  }

  void warmUp(Entrant entrant) throws IOException {
    Warmup.run(
        stage.wake(entrant).server(), options.warmup(), step -> sample(entrant, "warm-up", step));
  }

  List<Entrant> fastestOfEach(List<Entrant> peers) {
    return peers.stream()
        .collect(groupingBy(Entrant::name, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(this::fastest)
        .toList();
  }

  private Entrant fastest(List<Entrant> variants) {
    record Heat(Entrant entrant, double keysPerCpuSecond) {}
    if (variants.size() == 1) {
      return variants.get(0);
    }
    Duration duration = options.sample().dividedBy(2);
    return variants.stream()
        .map(entrant -> new Heat(entrant, sample(entrant, "heat", duration).keysPerCpuSecond()))
        .max(Comparator.comparingDouble(Heat::keysPerCpuSecond))
        .orElseThrow()
        .entrant();
  }

  private Sample sample(Entrant entrant, String purpose, Duration duration) {
    String side = "%s, %s, %s".formatted(scenario.name(), entrant.id(), entrant.variant());
    try {
      Subject subject = stage.wake(entrant);
      Sample sample = driver.drive(subject, scenario, duration);
      Measure measure = driver.measure();
      System.err.printf(
          "%-8s %,11.0f %s/CPU-s %,11.0f %s/s  %s %,7.0f us  %s, pid %d%n",
          purpose,
          sample.keysPerCpuSecond(),
          measure.noun(),
          sample.keysPerSecond(),
          measure.noun(),
          measure.tail(),
          sample.tailMicros(),
          side,
          subject.server().pid());
      return sample;
    } catch (IOException | UncheckedIOException | BadReplyException e) {
      throw new IllegalStateException(side + ": " + e.getMessage(), e);
    }
  }

  private Row row(Results ours, List<Figure> peers) {
    return new Row(
        scenario.row(ours.entrant().name()),
        driver.measure().unit(),
        ours.median(driver.measure()),
        peers,
        scenario.target());
  }
}
