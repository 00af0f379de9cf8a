package dev.ringway.app.balancer;

import dev.ringway.app.admin.BalancerReport;
import dev.ringway.app.admin.BalancerReport.BackendReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A balancer's report, for people. */
final class StatusText {
  private StatusText() {}

  static List<String> of(String balancer, BalancerReport report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        balancer
            + " on "
            + String.join(", ", report.listeners())
            + ": "
            + figures(report.figures()));
    if (!report.cache().isEmpty()) {
      lines.add("cache: " + figures(report.cache()));
    }
    if (report.backends().isEmpty()) {
      return lines;
    }
    int groups =
        report.backends().stream().mapToInt(one -> one.group().length()).reduce(5, Math::max);
    int names =
        report.backends().stream().mapToInt(one -> one.name().length()).reduce(7, Math::max);
    String counts = report.backends().get(0).inFlight() == null ? "" : "%9s  %8s  %8s  ";
    String row = "%-" + groups + "s  %-" + names + "s  %6s  %-8s  " + counts + "%8$s";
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
