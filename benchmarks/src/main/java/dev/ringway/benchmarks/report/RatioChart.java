package dev.ringway.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Draws each row's ratio as a bar that starts at 1, on a scale where half is as far as twice. */
final class RatioChart {
  private static final int WIDTH = 860;
  private static final int LEVEL_X = 570;
  private static final int DOUBLING_WIDTH = 75;
  private static final int MOST_DOUBLINGS = 3;
  private static final int TOP = 28;
  private static final int LINE = 17;

  private final StringBuilder svg = new StringBuilder();

  private RatioChart() {}

  static String of(List<Row> all) {
    List<Row> rows =
        all.stream().filter(row -> row.ratio().isPresent()).sorted(Row.WORST_FIRST).toList();
    int height = TOP + LINE * rows.size() + LINE / 2;
    RatioChart chart = new RatioChart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif'"
            + " font-size='12' fill='#1f2328'><title>Ratio to the best peer</title>",
        WIDTH, height);
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    for (double ratio : new double[] {0.25, 0.5, 1, 2, 4}) {
      chart.add("<path d='M%.0f %d V%d' stroke='#d0d7de'/>", xOf(ratio), TOP - 6, height);
      chart.add("<text x='%.0f' y='16' text-anchor='middle'>%sx</text>", xOf(ratio), ratio);
    }
    for (int i = 0; i < rows.size(); i++) {
      chart.bar(rows.get(i), TOP + LINE * i);
    }
    return chart.svg + "</svg>\n";
  }

  private void bar(Row row, int top) {
    double ratio = row.ratio().orElseThrow();
    double end = xOf(ratio);
    boolean leads = ratio >= 1;
    String name = row.name().replace("&", "&amp;").replace("<", "&lt;");
    add("<text x='8' y='%d'>%s</text>", top + 11, name);
    add(
        "<rect x='%.1f' y='%d' width='%.1f' height='13' fill='%s'/>",
        Math.min(end, LEVEL_X), top, Math.abs(end - LEVEL_X), leads ? "#0969da" : "#bc4c00");
    add(
        "<text x='%.1f' y='%d' text-anchor='%s'>%.2f</text>",
        end + (leads ? 4 : -4), top + 11, leads ? "start" : "end", ratio);
  }

  private static double xOf(double ratio) {
    double doublings = Math.log(ratio) / Math.log(2);
    return LEVEL_X
        + DOUBLING_WIDTH * Math.max(-MOST_DOUBLINGS, Math.min(MOST_DOUBLINGS, doublings));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
