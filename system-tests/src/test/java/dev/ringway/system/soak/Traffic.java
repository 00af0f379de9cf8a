package dev.ringway.system.soak;

import dev.ringway.system.soak.Application.Use;
import dev.ringway.testkit.Wire;
import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.EndlessLoad;
import dev.ringway.testkit.history.EndlessLoad.Shape;
import dev.ringway.testkit.history.EndlessLoad.Tally;
import dev.ringway.testkit.history.Freshness;
import dev.ringway.testkit.history.Offence;
import dev.ringway.testkit.history.Violation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The loads through the routers and through each kind of Java cache, and their judgement. */
final class Traffic implements AutoCloseable {
  private static final Duration THROUGH_A_ROUTER = Duration.ofMillis(70);
  private static final Duration THROUGH_A_CACHE = Duration.ofMillis(140);

  /** Beyond the near cache's bound, for one of its threads that is late while the others run. */
  private static final Duration SCHEDULING = Duration.ofMillis(500);

  private static final int OFFENCES_SHOWN = 10;
  private static final int LEAST_WRITES_A_MINUTE = 60;
  private static final int LEAST_HITS_A_MINUTE = 120;

  record Probe(EndlessLoad load, Door door) {
    boolean passes() {
      return load.isServedAt(door);
    }

    @Override
    public String toString() {
      return load.name() + " by " + door;
    }
  }

  private final Site site;
  private final Journal journal;
  private final List<EndlessLoad> loads = new ArrayList<>();
  private final Map<Violation.Kind, Integer> violations = new EnumMap<>(Violation.Kind.class);
  private int offences;
  private int mostRemembered;

  Traffic(Site site, Journal journal, long seed) {
    this.site = site;
    this.journal = journal;
    SplittableRandom seeds = new SplittableRandom(seed);
    Shape routed = new Shape("routers", 200, THROUGH_A_ROUTER, Freshness.AT_ONCE);
    loads.add(new EndlessLoad(routed, site.routerDoors(), seeds.nextLong(), journal::now));
    for (Use use : Use.values()) {
      String name = use.name().toLowerCase(Locale.ROOT);
      Shape shape = new Shape(name, 50, THROUGH_A_CACHE, freshnessOf(use));
      loads.add(new EndlessLoad(shape, site.clientDoors(use), seeds.nextLong(), journal::now));
    }
  }

  void start() {
    loads.forEach(EndlessLoad::start);
  }

  /** Returns a probe for each load at each of its doors. */
  Set<Probe> probes() {
    Set<Probe> probes = new LinkedHashSet<>();
    loads.forEach(load -> load.doors().forEach(door -> probes.add(new Probe(load, door))));
    return probes;
  }

  void judge() {
    loads.forEach(load -> load.judge().forEach(this::report));
    mostRemembered =
        Math.max(mostRemembered, loads.stream().mapToInt(EndlessLoad::remembered).sum());
  }

  /** Stops the loads, judges the rest, and fails a run in which too little worked to tell. */
  void finish(Duration stormy) {
    loads.forEach(EndlessLoad::close);
    loads.forEach(EndlessLoad::finish);
    judge();
    for (EndlessLoad load : loads) {
      Tally tally = load.tally();
      if (tally.writes() < LEAST_WRITES_A_MINUTE * stormy.toSeconds() / 60
          || tally.hits() < LEAST_HITS_A_MINUTE * stormy.toSeconds() / 60) {
        journal.fail("too little of the load '%s' worked: %s".formatted(load.name(), tally));
      }
    }
  }

  /** Returns how many reads the long-lived client has answered from its near cache. */
  long nearHits() {
    try (Wire wire = site.clientDoors(Use.NEAR).get(1).open().withTimeout(Duration.ofMinutes(1))) {
      return Long.parseLong(wire.call("NEARHITS").substring(1).strip());
    }
  }

  List<String> summary() {
    List<String> lines = new ArrayList<>();
    String row = "%-10s %12s %12s %12s %12s";
    lines.add(row.formatted("load", "operations", "writes", "hits", "failures"));
    for (EndlessLoad load : loads) {
      Tally tally = load.tally();
      lines.add(
          row.formatted(
              load.name(), tally.operations(), tally.writes(), tally.hits(), tally.failures()));
    }
    lines.add(
        "%d old values, %d crossed replies, %d wrong flags, %d wrong cas"
            .formatted(
                violations.getOrDefault(Violation.Kind.OLD_VALUE, 0),
                violations.getOrDefault(Violation.Kind.FOREIGN_VALUE, 0),
                violations.getOrDefault(Violation.Kind.WRONG_FLAGS, 0),
                violations.getOrDefault(Violation.Kind.WRONG_CAS, 0)));
    lines.add("The checker held at most " + mostRemembered + " operations");
    return lines;
  }

  @Override
  public void close() {
    loads.forEach(EndlessLoad::close);
  }

  private void report(Offence offence) {
    Violation violation = offence.violation();
    violations.merge(violation.kind(), 1, Integer::sum);
    journal.append("violations.txt", List.of(violation.kind() + " " + violation));
    if (++offences <= OFFENCES_SHOWN) {
      String file = "history-" + offences + ".txt";
      journal.append(file, offence.history().stream().map(Object::toString).toList());
      journal.fail("%s (%s): %s".formatted(violation.kind(), file, violation));
    }
  }

  private static Freshness freshnessOf(Use use) {
    return switch (use) {
      case PLAIN -> Freshness.AT_ONCE;
      case NEAR -> Freshness.within(Application.NEAR_BOUND.plus(SCHEDULING));
      case LOADING -> Freshness.ONCE_ACKNOWLEDGED;
    };
  }
}
