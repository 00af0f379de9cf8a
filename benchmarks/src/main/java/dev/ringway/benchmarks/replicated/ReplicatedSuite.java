package dev.ringway.benchmarks.replicated;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads, writes and memory of 2, 4 and 8 members, beside as many clients of a ring. */
public final class ReplicatedSuite {
  private static final List<Integer> SIZES = List.of(2, 4, 8);
  private static final double MIB = 1 << 20;

  /** Replication pays for its reads with all else, so only they have a target. */
  private static final double NO_TARGET = 0;

  private final Options options;
  private final List<Row> rows = new ArrayList<>();

  public ReplicatedSuite(Options options) {
    this.options = options.withDefaultRounds(3);
  }

  public List<Row> run() {
    if (SIZES.stream().noneMatch(this::wantsAnyRowOf)) {
      return rows;
    }
    try (Tier replicated = new ReplicatedTier();
        Tier ring = new RingTier()) {
      List<Tier> tiers =
          options.wantsPeer("ring") ? List.of(replicated, ring) : List.of(replicated);
      ring.addServer();
      long ringBytes = bytesToFill(ring);
      replicated.addServer();
      long memberBytes = bytesToFill(replicated);
      Duration warmup = options.warmup().dividedBy(3);
      for (int size : SIZES) {
        long before = replicated.memory();
        double joinSeconds = growTo(size, replicated);
        memberBytes += replicated.memory() - before;
        growTo(size, ring);
        add(nameOf("join", size), Unit.SECONDS, List.of(joinSeconds), NO_TARGET);
        List<Double> memory = List.of(memberBytes / MIB, ringBytes / MIB);
        add(nameOf("memory", size), Unit.MIB, memory.subList(0, tiers.size()), NO_TARGET);
        for (Load load : Load.values()) {
          race(nameOf(load.label, size), load, tiers, warmup);
        }
        // The code is compiled by now, and only the new connections are cold.
        warmup = options.sample().dividedBy(3);
      }
    }
    return rows;
  }

  private boolean wantsAnyRowOf(int size) {
    return Stream.concat(
            Stream.of("join", "memory"), Stream.of(Load.values()).map(load -> load.label))
        .anyMatch(label -> options.wantsRow(nameOf(label, size)));
  }

  private static String nameOf(String label, int size) {
    return label + "/" + size + "-members";
  }

  private static long bytesToFill(Tier tier) {
    long empty = tier.memory();
    Load.fill(tier.servers().get(0));
    return tier.memory() - empty;
  }

  /** Returns how many seconds the last server took to start. */
  private static double growTo(int size, Tier tier) {
    long start = System.nanoTime();
    while (tier.servers().size() < size) {
      start = System.nanoTime();
      tier.addServer();
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private void race(String name, Load load, List<Tier> tiers, Duration warmup) {
    if (!options.wantsRow(name)) {
      return;
    }
    tiers.forEach(tier -> load.measure(tier, warmup));
    List<List<Double>> rounds = new ArrayList<>();
    for (int round = 0; round < options.rounds(); round++) {
      rounds.add(tiers.stream().map(tier -> load.measure(tier, options.sample())).toList());
    }
    System.err.println(name + ": " + rounds);
    List<Double> medians =
        tiers.stream()
            .map(tier -> Median.of(rounds, round -> round.get(tiers.indexOf(tier))))
            .toList();
    add(name, load.unit, medians, load == Load.READS ? 1 : NO_TARGET);
  }

  /** The first figure is the replicated cache's, and a second is the ring's. */
  private void add(String name, Unit unit, List<Double> figures, double target) {
    if (options.wantsRow(name)) {
      List<Figure> peers =
          figures.stream().skip(1).map(value -> new Figure("ring", value)).toList();
      rows.add(new Row(name, unit, new Figure("replicated", figures.get(0)), peers, target));
    }
  }
}
