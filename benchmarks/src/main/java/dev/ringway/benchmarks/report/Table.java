package dev.ringway.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays rows out in aligned columns, with one for each peer. */
final class Table {
  private final List<Row> rows;

  /** Each starts with its heading and a rule, and its cells are all of one width. */
  private final List<List<String>> columns = new ArrayList<>();

  private Table(List<Row> rows) {
    this.rows = rows;
  }

  static String of(List<Row> rows) {
    Table table = new Table(rows);
    table.add("row", row -> Optional.of(row.name()));
    table.add("ours", row -> Optional.of(row.unit().format(row.ours().value())));
    rows.stream()
        .flatMap(row -> row.peers().stream())
        .map(Figure::name)
        .distinct()
        .forEach(peer -> table.add(peer, row -> figureOf(peer, row)));
    table.add("ratio", row -> row.ratio().map(Table::twoPlaces));
    table.add("target", row -> targetOf(row).map(Table::twoPlaces));
    table.add("met", row -> targetOf(row).flatMap(least -> met(row, least)));
    table.addLatency("p99.9 us", Figure.P999);
    table.addLatency("p99 us", Figure.P99);
    return IntStream.range(0, rows.size() + 2).mapToObj(table::line).collect(joining());
  }

  private static Optional<Double> targetOf(Row row) {
    return row.target() == Row.NO_TARGET ? Optional.empty() : Optional.of(row.target());
  }

  private static Optional<String> met(Row row, double target) {
    return row.ratio().map(ratio -> ratio >= target ? "yes" : "NO");
  }

  private void addLatency(String heading, String detail) {
    add(heading, row -> detail(row.ours(), detail));
    add("best peer's", row -> row.bestPeer().flatMap(peer -> detail(peer, detail)));
  }

  /** Adds a column, unless no row has anything for it. */
  private void add(String heading, Function<Row, Optional<String>> cell) {
    if (rows.stream().map(cell).allMatch(Optional::isEmpty)) {
      return;
    }
    List<String> cells = new ArrayList<>(List.of(heading));
    rows.forEach(row -> cells.add(cell.apply(row).orElse("")));
    int width = cells.stream().mapToInt(String::length).max().orElseThrow();
    cells.add(1, "-".repeat(width));
    String padding = "%" + (columns.isEmpty() ? -width : width) + "s";
    columns.add(cells.stream().map(padding::formatted).toList());
  }

  private String line(int index) {
    return columns.stream().map(column -> column.get(index)).collect(joining(" | ", "| ", " |\n"));
  }

  private static Optional<String> figureOf(String peer, Row row) {
    return row.peers().stream()
        .filter(figure -> figure.name().equals(peer))
        .map(figure -> row.unit().format(figure.value()))
        .findFirst();
  }

  private static Optional<String> detail(Figure figure, String name) {
    return Optional.ofNullable(figure.details().get(name)).map(Object::toString);
  }

  private static String twoPlaces(double number) {
    return String.format(Locale.ROOT, "%.2f", number);
  }
}
