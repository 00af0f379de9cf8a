package dev.ringway.app.edge;

import dev.ringway.app.admin.EdgeReport;
import dev.ringway.app.admin.EdgeReport.BackendReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** An edge's report, for people. */
final class StatusText {
  private StatusText() {}

  static List<String> of(EdgeReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "edge on " + String.join(", ", report.listeners()) + ": " + figures(report.figures()));
    lines.add("cache: " + figures(report.cache()));
    if (report.backends().isEmpty()) {
      return lines;
    }
    int groups =
        report.backends().stream().mapToInt(one -> one.group().length()).reduce(5, Math::max);
    int names =
        report.backends().stream().mapToInt(one -> one.name().length()).reduce(7, Math::max);
    String row = "%-" + groups + "s  %-" + names + "s  %6s  %-8s  %9s  %8s  %8s  %s";
    lines.add("");
    lines.add(
        row.formatted(
            "GROUP",
            "BACKEND",
            "WEIGHT",
            "STATE",
            "IN FLIGHT",
            "REQUESTS",
            "FAILURES",
            "LAST FAILURE"));
    for (BackendReport one : report.backends()) {
      lines.add(
          row.formatted(
              one.group(),
              one.name(),
              one.weight(),
              one.state(),
              one.inFlight(),
              one.requests(),
              one.failures(),
              Objects.requireNonNullElse(one.lastFailure(), "-")));
    }
    return lines;
  }

  private static String figures(Map<String, Long> figures) {
    return figures.entrySet().stream()
        .map(figure -> figure.getKey().replace('_', ' ') + " " + figure.getValue())
        .collect(Collectors.joining(", "));
  }
}
