package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Ringway in one dialect, in turns with the peers that speak it and with its own text protocol. It
 * gives a row for each of the two comparisons.
 */
record DialectRace(Race race, Lineup lineup, Dialect dialect) {
  private static final double TARGET_AGAINST_PEERS = 1;
  private static final double TARGET_AGAINST_TEXT = 0.85;

  List<Row> run() throws IOException {
    Options options = race.options();
    Setup setup = race.scenario().setup();
    String againstPeers = race.scenario().row(dialect.name());
    String againstText = againstPeers + "-vs-text";
    List<Entrant> peers =
        options.wantsRow(againstPeers) ? lineup.peersIn(dialect, setup) : List.of();
    if (peers.isEmpty() && !options.wantsRow(againstText)) {
      return List.of();
    }
    Optional<Entrant> ours = lineup.oursIn(dialect, setup);
    Optional<Entrant> text =
        options.wantsRow(againstText) ? lineup.oursIn(Dialect.TEXT, setup) : Optional.empty();
    if (ours.isEmpty()) {
      return List.of();
    }

    List<Row> measured = race.run(Stream.concat(ours.stream(), text.stream()).toList(), peers);

    Row own = measured.get(0);
    List<Row> rows = new ArrayList<>();
    if (!peers.isEmpty()) {
      rows.add(new Row(againstPeers, own.unit(), own.ours(), own.peers(), TARGET_AGAINST_PEERS));
    }
    if (text.isPresent()) {
      Figure inText = measured.get(1).ours();
      Figure baseline = new Figure("ringway-text", inText.value(), inText.details());
      rows.add(
          new Row(againstText, own.unit(), own.ours(), List.of(baseline), TARGET_AGAINST_TEXT));
    }
    return rows;
  }
}
