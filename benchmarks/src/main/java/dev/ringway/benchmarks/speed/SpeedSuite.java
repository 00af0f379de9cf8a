package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Keys served per CPU-second of a node or a router, in every scenario. */
public final class SpeedSuite {
  private final Lineup lineup;
  private final List<Scenario> scenarios;
  private final Options options;

  SpeedSuite(Lineup lineup, List<Scenario> scenarios, Options options) {
    this.scenarios = scenarios;
    this.lineup = lineup;
    this.options = options;
  }

  public static SpeedSuite node(Options options) {
    return new SpeedSuite(new NodeLineup(options), Scenario.ALL, options);
  }

  public static SpeedSuite router(Options options) {
    return new SpeedSuite(new RouterLineup(options), Scenario.ALL, options);
  }

  public List<Row> run() throws IOException {
    Cores cores = Cores.available();
    List<Row> rows = new ArrayList<>();
    for (Setup setup : scenarios.stream().map(Scenario::setup).distinct().toList()) {
      try (Stage stage = new Stage(setup, cores)) {
        for (Scenario scenario : scenarios) {
          if (scenario.setup().equals(setup)) {
            rows.addAll(run(scenario, stage));
          }
        }
      }
    }
    return rows;
  }

  private List<Row> run(Scenario scenario, Stage stage) throws IOException {
    List<Entrant> ours = lineup.ours(scenario);
    List<Entrant> peers = lineup.peers(scenario);
    Race race = new Race(stage, scenario, new CheckedDriver(), options);
    List<Row> rows = new ArrayList<>(run(race, ours, peers));
    if (scenario.isHeadline() && options.has(ValkeyBenchmark.PROGRAM)) {
      Race repeat = new Race(stage, scenario, new ValkeyBenchmark(), options);
      List<Entrant> oursAgain =
          speakingResp(ours).stream().limit(1).map(e -> e.named(ValkeyBenchmark.PROGRAM)).toList();
      rows.addAll(run(repeat, oursAgain, speakingResp(peers)));
    }
    if (scenario.isHeadline()) {
      for (Dialect dialect : Dialect.HELD_TO_TEXT) {
        rows.addAll(new DialectRace(race, lineup, dialect).run());
      }
    }
    return rows;
  }

  private List<Row> run(Race race, List<Entrant> ours, List<Entrant> peers) throws IOException {
    List<Entrant> wanted =
        ours.stream()
            .filter(entrant -> options.wantsRow(race.scenario().row(entrant.name())))
            .toList();
    return wanted.isEmpty() ? List.of() : race.run(wanted, peers);
  }

  private static List<Entrant> speakingResp(List<Entrant> entrants) {
    return entrants.stream().filter(entrant -> entrant.dialect().equals(Dialect.RESP)).toList();
  }
}
