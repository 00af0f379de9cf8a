package dev.ringway.app.ring;

import dev.ringway.app.cli.Words;
import dev.ringway.insight.Sizing;
import dev.ringway.insight.Sizing.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hit rate now and at other sizes, as lines for a terminal. */
final class SizingText {
  private static final int MOST_ROWS = 8;
  private static final int BAR_CHARS = 30;

  private SizingText() {}

  static List<String> of(@Nullable Sizing sizing) {
    if (sizing == null) {
      return List.of("Hit rate: the router did not tell; it is busy, or of an earlier release");
    }
    List<String> lines = new ArrayList<>();
    Double now = sizing.hitRate();
    Long memory = sizing.memoryBytes();
    lines.add(
        "Hit rate: "
            + (now == null ? "no reads" : Words.percent(now))
            + " in the last minute"
            + (memory == null ? "" : ", with " + Words.bytes(memory)));
    lines.add("Memory for 99%: " + goal(sizing));
    if (!sizing.curve().isEmpty()) {
      lines.add("");
      lines.addAll(table(sizing));
      lines.add("");
      lines.add(
          "Estimated for %s eviction, from %s of the last %s."
              .formatted(
                  sizing.policy(),
                  Words.count(sizing.sampledReads(), "sampled read"),
                  Words.time(Duration.ofSeconds(Math.max(1, sizing.windowSeconds())))));
    }
    lines.addAll(sizing.notes());
    return lines;
  }

  private static String goal(Sizing sizing) {
    Double best = sizing.bestHitRate();
    Long enough = sizing.memoryFor99Bytes();
    if (best == null) {
      return "not known yet";
    }
    if (enough == null) {
      return "no size reaches it; the best is " + Words.percent(best);
    }
    boolean isSmallest = enough == sizing.curve().get(0).memoryBytes();
    return Words.bytes(enough) + (isSmallest ? " or less" : "");
  }

  /** Evenly spaced points, counted from the largest, and the present size. */
  private static List<String> table(Sizing sizing) {
    List<Point> curve = sizing.curve();
    int step = (curve.size() + MOST_ROWS - 1) / MOST_ROWS;
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("MEMORY", "HIT RATE", ""));
    for (int i = 0; i < curve.size(); i++) {
      Point point = curve.get(i);
      boolean isNow = Long.valueOf(point.memoryBytes()).equals(sizing.memoryBytes());
      if (isNow || (curve.size() - 1 - i) % step == 0) {
        rows.add(
            List.of(
                Words.bytes(point.memoryBytes()) + (isNow ? " (now)" : ""),
                Words.percent(point.hitRate()),
                "#".repeat((int) Math.round(point.hitRate() * BAR_CHARS))));
      }
    }
    return Words.table(rows);
  }
}
