package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.clients.ClientProcess;
import dev.ringway.benchmarks.clients.Library;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.benchmarks.servers.Cores;
import dev.ringway.benchmarks.speed.Entrant.Recipe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keys read or written per CPU-second of a client library, all against one Ringway node. */
public record ClientSuite(Options options) {
  private static final List<Setup> SETUPS =
      List.of(new Setup(10_000, 100, 1024, 1), new Setup(1_000, 10_000, 1024, 1));

  private static final Scenario NEAR_HIT =
      new Scenario("near-hit", SETUPS.get(0), new Shape(1, 1, 1), 100, 1 / 1.5);

  /** Fewer than elsewhere, since every row has six sides. */
  private static final int ROUNDS = 3;

  public ClientSuite {
    options = options.withDefaultRounds(ROUNDS);
  }

  public List<Row> run() throws IOException {
    Cores cores = Cores.available();
    List<Row> rows = new ArrayList<>();
    for (Setup setup : SETUPS) {
      try (Stage stage = new Stage(setup, cores, fillsItself -> {})) {
        for (Scenario scenario : scenarios(setup)) {
          rows.addAll(
              run(new Race(stage, scenario, ClientDriver.REMOTE, options), Library.RINGWAY));
        }
        if (setup.equals(NEAR_HIT.setup())) {
          Race race = new Race(stage, NEAR_HIT, ClientDriver.LOCAL, options);
          rows.addAll(run(race, Library.RINGWAY_NEAR));
        }
      }
    }
    return rows;
  }

  private static List<Scenario> scenarios(Setup setup) {
    return List.of(
        new Scenario("blocking-1", setup, new Shape(1, 1, 1), 90, 1),
        new Scenario("blocking-64", setup, new Shape(64, 1, 1), 90, 1),
        new Scenario("async-128", setup, new Shape(1, 128, 1), 90, 2),
        new Scenario("bulk-100", setup, new Shape(1, 1, 100), 100, 2));
  }

  private List<Row> run(Race race, Library ours) throws IOException {
    Scenario scenario = race.scenario();
    int bytes = scenario.setup().valueBytes();
    String size = bytes < 1000 ? bytes + "b" : bytes / 1000 + "kb";
    if (!options.wantsRow(scenario.row(size))) {
      return List.of();
    }
    List<Entrant> peers =
        Stream.of(Library.values())
            .filter(library -> library != ours && library.isLocal() == ours.isLocal())
            .filter(library -> options.wantsPeer(library.label()))
            .filter(library -> scenario.shape().depth() == 1 || library.canBeginCalls())
            .map(library -> entrant(library, scenario.setup()))
            .toList();
    for (Entrant peer : peers) {
      race.warmUp(peer);
    }
    return race.run(List.of(entrant(ours, scenario.setup()).named(size)), peers);
  }

  private static Entrant entrant(Library library, Setup setup) {
    Recipe node = new Recipe("node", none -> Cache.RINGWAY.startLimitedTo(setup.memoryMib()));
    Recipe client =
        new Recipe(
            library.name(),
            servers ->
                ClientProcess.start(library, servers.get(0), setup.keys(), setup.valueBytes()));
    return new Entrant(
        library.label(), library.name(), Dialect.TEXT, List.of(client), List.of(node));
  }
}
