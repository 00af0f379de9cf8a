package dev.ringway.benchmarks.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The rows of one suite. */
public record Report(String suite, List<Row> rows) {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  /** Returns a Markdown table for each unit, which also reads well in a terminal. */
  public String table() {
    return rows.stream().map(Row::unit).distinct().map(this::table).collect(joining());
  }

  private String table(Unit unit) {
    List<Row> alike = rows.stream().filter(row -> row.unit() == unit).toList();
    return "%n%s, in %s%n%n%s".formatted(suite, unit.label().replace('_', ' '), Table.of(alike));
  }

  /** Writes {@code SUITE.json} into the folder, and returns that file. */
  public Path writeJson(Path folder) throws IOException {
    ArrayNode list = JSON.createArrayNode();
    rows.forEach(row -> describe(row, list.addObject()));
    Path file = Files.createDirectories(folder).resolve(suite + ".json");
    JSON.writeValue(file.toFile(), list);
    return file;
  }

  /** Writes the ratios as {@code SUITE.svg} into the folder, and returns that file. */
  public Path writeChart(Path folder) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder).resolve(suite + ".svg"), RatioChart.of(rows));
  }

  private static void describe(Row row, ObjectNode json) {
    json.put("row", row.name())
        .put("ours", row.ours().value())
        .put("peer", row.bestPeer().map(Figure::value).orElse(null))
        .put("best_peer", row.bestPeer().map(Figure::name).orElse(null))
        .put("ratio", row.ratio().orElse(null))
        .put("target", row.target())
        .put("unit", row.unit().label());
    ObjectNode peers = json.putObject("peers");
    ObjectNode details = json.putObject("details").putPOJO("ours", row.ours().details());
    for (Figure peer : row.peers()) {
      peers.put(peer.name(), peer.value());
      details.putPOJO(peer.name(), peer.details());
    }
  }
}
