package dev.ringway.system;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Manual;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** The dashboard and the alert rules. */
public final class MonitoringFiles {
  static final Path FOLDER = Checkout.root().resolve("monitoring");

  /** A name between colons is a recording rule's. */
  private static final Pattern METRIC = Pattern.compile("(?<!:)\\bringway_\\w+");

  private MonitoringFiles() {}

  /** Returns the metrics that they, or the manual, name and that a scrape lacks. */
  public static List<String> namedButNotIn(String scrape) {
    String text =
        read("alerts.yml")
            + read("dashboard.json")
            + Manual.page("monitoring.md").examples("promql");
    Set<String> served =
        scrape.lines().map(line -> line.split("[ {]", 2)[0]).collect(Collectors.toSet());
    return METRIC
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .filter(name -> !served.contains(name))
        .toList();
  }

  /** Returns a file of rules that has each query of the dashboard and the manual. */
  static String queriesAsRules() {
    List<String> queries = new ArrayList<>(Manual.page("monitoring.md").examples("promql"));
    queries.addAll(JsonMapper.shared().readTree(read("dashboard.json")).findValuesAsString("expr"));
    List<Map<String, String>> rules = new ArrayList<>();
    for (String query : queries) {
      rules.add(
          Map.of(
              "record", "query" + rules.size(), "expr", query.replace("$__rate_interval", "1m")));
    }
    return JsonMapper.shared()
        .writeValueAsString(Map.of("groups", List.of(Map.of("name", "queries", "rules", rules))));
  }

  private static String read(String name) {
    try {
      return Files.readString(FOLDER.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
