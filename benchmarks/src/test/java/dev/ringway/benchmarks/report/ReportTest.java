package dev.ringway.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final List<Figure> PEERS =
      List.of(new Figure("low", 1000), new Figure("high", 4000, Map.of(Figure.P999, 90)));

  @TempDir Path folder;

  @Test
  void comparesSpeedWithTheFastestPeer() throws IOException {
    JsonNode row = json(new Row("r", Unit.KEYS_PER_CPU_SECOND, new Figure("us", 6000), PEERS, 2));

    assertThat(row.toString())
        .startsWith(
            "{'row':'r','ours':6000.0,'peer':4000.0,'best_peer':'high','ratio':1.5,'target':2.0,"
                .replace('\'', '"'));
    assertThat(row.at("/peers/low").asInt()).isEqualTo(1000);
    assertThat(row.at("/details/high/p999_us").asInt()).isEqualTo(90);
  }

  @Test
  void fewerMissesThanAnyPeerIsARatioAboveOne() throws IOException {
    List<Figure> peers = List.of(new Figure("worse", 0.75), new Figure("better", 0.5));

    JsonNode row = json(new Row("r", Unit.MISS_RATIO, new Figure("us", 0.25), peers, 1));

    assertThat(row.get("best_peer").asText()).isEqualTo("better");
    assertThat(row.get("ratio").asDouble()).isEqualTo(2);
  }

  @Test
  void noDropAtAllHasAFiniteRatio() throws IOException {
    List<Figure> peers = List.of(new Figure("peer", 25));

    JsonNode row = json(new Row("r", Unit.POINTS_OF_HIT_RATE, new Figure("us", 0), peers, 250));

    assertThat(row.get("ratio").asDouble()).isEqualTo(2500);
  }

  @Test
  void theChartPutsTheWorstRowFirst() throws IOException {
    List<Row> rows =
        List.of(
            new Row("ahead", Unit.KEYS_PER_SECOND, new Figure("us", 8000), PEERS, 1),
            new Row("a<b", Unit.KEYS_PER_SECOND, new Figure("us", 1000), PEERS, 1),
            new Row("alone", Unit.KEYS_PER_SECOND, new Figure("us", 1), List.of(), 1));

    assertThat(new Report("wide", rows).writeChart(folder))
        .content()
        .containsSubsequence(">a&lt;b<", ">0.25<", ">ahead<", ">2.00<")
        .doesNotContain("alone");
  }

  @Test
  void eachUnitHasItsOwnTable() {
    Figure ours = new Figure("us", 5);
    List<Row> rows =
        List.of(new Row("a", Unit.SECONDS, ours, PEERS, 1), new Row("b", Unit.MIB, ours, PEERS, 1));

    assertThat(new Report("resize", rows).table())
        .containsSubsequence("resize, in seconds", "| a ", "resize, in mib", "| b ");
  }

  @Test
  void rowWithoutPeersHasNoRatio() throws IOException {
    JsonNode row = json(new Row("r", Unit.ITEMS_PER_GIB, new Figure("us", 5), List.of(), 1));

    assertThat(row.get("ratio").isNull()).isTrue();
  }

  @Test
  void tableShowsEveryPeerAndWhetherTheTargetIsMet() {
    Figure ours = new Figure("us", 6000, Map.of(Figure.P999, 70));
    List<Row> rows =
        List.of(
            new Row("first", Unit.KEYS_PER_CPU_SECOND, ours, PEERS, 2),
            new Row("next", Unit.KEYS_PER_CPU_SECOND, ours, PEERS.subList(0, 1), 2));

    assertThat(new Report("node", rows).table())
        .endsWith(
            """
            | row   |  ours |   low |  high | ratio | target | met | p99.9 us | best peer's |
            | ----- | ----- | ----- | ----- | ----- | ------ | --- | -------- | ----------- |
            | first | 6,000 | 1,000 | 4,000 |  1.50 |   2.00 |  NO |       70 |          90 |
            | next  | 6,000 | 1,000 |       |  6.00 |   2.00 | yes |       70 |             |
            """);
  }

  private JsonNode json(Row row) throws IOException {
    Path file = new Report("suite", List.of(row)).writeJson(folder);
    assertThat(file).hasFileName("suite.json");
    return new ObjectMapper().readTree(file.toFile()).get(0);
  }
}
