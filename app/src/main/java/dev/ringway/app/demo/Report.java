package dev.ringway.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ringway.app.admin.Json;
import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The results as a table, as JSON, and as files in a folder. */
record Report(Path folder) {
  private static final List<String> HEADINGS =
      List.of("", "Keys lost", "In theory", "Lowest hit rate", "Peak database load", "Traffic");

  /** Makes the folder now, so that a run is not wasted for want of it. */
  static Report in(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(absolute), null, null));
      return new Report(absolute);
    } catch (IOException e) {
      throw new UserException(
          "Cannot write to the folder %s. Give another with --out.".formatted(absolute));
    }
  }

  Path page() {
    return folder.resolve("resize.html");
  }

  void write(List<Result> results, int users, int rate) throws IOException {
    String plot = new Plot(results).svg();
    String rows = results.stream().map(result -> row("td", cells(result))).collect(joining());
    Files.writeString(folder.resolve("resize.svg"), plot);
    try (InputStream template = requireNonNull(Report.class.getResourceAsStream("page.html"))) {
      Files.writeString(
          page(),
          new String(template.readAllBytes(), UTF_8)
              .replace("{users}", Integer.toString(users))
              .replace("{rate}", Integer.toString(rate))
              .replace("{skew}", Double.toString(Traffic.SKEW))
              .replace("{rows}", row("th", HEADINGS) + rows)
              .replace("{plot}", plot));
    }
  }

  private static String row(String tag, List<String> cells) {
    return cells.stream()
        .map(cell -> "<" + tag + ">" + cell + "</" + tag + ">")
        .collect(joining("", "<tr>", "</tr>\n"));
  }

  static String table(List<Result> results) {
    return Stream.concat(Stream.of(HEADINGS), results.stream().map(Report::cells))
        .map(cells -> "%-22s%10s%11s%17s%20s%16s\n".formatted(cells.toArray()))
        .collect(joining("", "\n", "\n"));
  }

  private static List<String> cells(Result result) {
    Timeline timeline = result.timeline();
    return List.of(
        result.strategy().title,
        percent(result.keysLost()),
        Math.round(100 * result.strategy().lossInTheory) + "%",
        percent(timeline.lowestHitRate()),
        Math.round(timeline.peakQueries()) + " queries/s",
        Math.round(timeline.meanRequests()) + " requests/s");
  }

  static String json(List<Result> results) {
    return Json.write(results.stream().map(Report::fields).toList());
  }

  private static Map<String, Object> fields(Result result) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("strategy", result.strategy().id());
    fields.put("keys_lost", result.keysLost());
    fields.put("lowest_hit_rate", result.timeline().lowestHitRate());
    fields.put("peak_database_load", result.timeline().peakQueries());
    fields.put("keys_before", result.keysBefore());
    fields.put("hit_rate_before", result.hitRateBefore());
    fields.put("requests_per_second", Math.round(result.timeline().meanRequests()));
    fields.put("resize_seconds", result.resizeTime().toMillis() / 1000.0);
    return fields;
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
