package dev.ringway.app.balancer;

import dev.ringway.app.admin.BalancerReport;
import dev.ringway.app.admin.BalancerReport.BackendReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A balancer's report, for people. */
final class StatusText {
  private static final int WIDTH = 100;

  private StatusText() {}

  static List<String> of(String balancer, BalancerReport report) {
    List<String> lines = new ArrayList<>();
    lines.addAll(
        figures(balancer + " on " + String.join(", ", report.listeners()), report.figures()));
    if (!report.cache().isEmpty()) {
      lines.addAll(figures("cache", report.cache()));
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

  /** Breaks lines between two figures. */
  private static List<String> figures(String heading, Map<String, Long> figures) {
    List<String> lines = new ArrayList<>();
    String line = heading + ":";
    for (Map.Entry<String, Long> figure : figures.entrySet()) {
      String next = " " + figure.getKey().replace('_', ' ') + " " + figure.getValue() + ",";
      if (line.length() + next.length() > WIDTH) {
        lines.add(line);
        line = " ";
      }
      line += next;
    }
    lines.add(line.substring(0, line.length() - 1));
    return lines;
  }
}
