package dev.ringway.app.ring;

import dev.ringway.app.cli.Words;
import dev.ringway.handover.survey.Plan;
import java.util.ArrayList;
import java.util.List;

/** A plan, as lines for a terminal. */
final class PlanText {
  private PlanText() {}

  static List<String> transfers(Plan plan) {
    if (plan.transfers().isEmpty()) {
      return List.of();
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("FROM", "TO", "KEYS", "BYTES"));
    for (Plan.Transfer each : plan.transfers()) {
      rows.add(
          List.of(each.from(), each.to(), Words.number(each.keys()), Words.bytes(each.bytes())));
    }
    return Words.table(rows);
  }

  static String summary(Plan plan, long rate) {
    if (plan.keys() == 0) {
      return "There are no keys to move.";
    }
    String size =
        "To move: %s of %s (%s), %s"
            .formatted(
                Words.number(plan.keys()),
                Words.count(plan.totalKeys(), "key"),
                Words.percent((double) plan.keys() / Math.max(plan.keys(), plan.totalKeys())),
                Words.bytes(plan.bytes()));
    return rate == 0
        ? size + ", " + Words.rate(rate) + "."
        : "%s, in about %s %s.".formatted(size, Words.timeFor(plan.keys(), rate), Words.rate(rate));
  }

  static List<String> warnings(Plan plan) {
    return plan.warnings().stream().map(warning -> "Warning: " + warning).toList();
  }
}
