package dev.ringway.app.demo;

import static java.util.stream.Collectors.joining;

import dev.ringway.app.demo.Timeline.Point;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * Hit rate and database load over time, side by side, as SVG. It has no background, and colours
 * that show on white and on black: an image cannot tell which theme its page has.
 */
final class Plot {
  private static final int WIDTH = 880;
  private static final int HEIGHT = 370;
  private static final int PANEL_WIDTH = 370;
  private static final int TOP = 104;
  private static final int BOTTOM = 320;
  private static final String INK = "#757d89";
  private static final List<String> COLOURS = List.of("#e0533d", "#bb8009", "#2f81f7");

  /** So that the lines differ without colour too. */
  private static final List<String> DASHES = List.of("7 4", "2 4", "none");

  /** The values from the bottom of a panel to its top. */
  private record Axis(double least, double most, double step) {
    static Axis around(double least, double most) {
      double rough = Math.max(most - least, 5) / 5;
      double power = Math.pow(10, Math.floor(Math.log10(rough)));
      double factor = rough / power;
      double step = power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
      double top = Math.max(step, Math.ceil(most / step) * step);
      return new Axis(Math.min(top - step, Math.floor(least / step) * step), top, step);
    }

    double y(double value) {
      return BOTTOM - (value - least) / (most - least) * (BOTTOM - TOP);
    }
  }

  private final List<Result> results;
  private final double firstSecond;
  private final double lastSecond;
  private final StringBuilder svg = new StringBuilder();

  Plot(List<Result> results) {
    this.results = results;
    firstSecond = Math.min(-1, Math.floor(range(Point::seconds).getMin()));
    lastSecond = Math.ceil(range(Point::seconds).getMax());
  }

  String svg() {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%1$d' role='img' font-family='system-ui, sans-serif' font-size='13' fill='%s'>",
        WIDTH, HEIGHT, INK);
    svg.append("<title>Hit rate and database load while three cache nodes become four</title>\n");
    results.forEach(this::legend);
    ToDoubleFunction<Point> hits = point -> 100 * point.hitRate();
    panel(50, "Hit rate", "%", hits, Axis.around(range(hits).getMin(), 100));
    Axis queries = Axis.around(0, range(Point::queries).getMax());
    panel(496, "Database queries a second", "", Point::queries, queries);
    return svg.append("</svg>\n").toString();
  }

  private void legend(Result result) {
    int x = 50 + 280 * results.indexOf(result);
    line(result, x + ",20 " + (x + 34) + ",20");
    add(
        "<text x='%d' y='25' font-size='15' font-weight='600' fill='%s'>%s</text>",
        x + 44, COLOURS.get(results.indexOf(result)), result.strategy().title);
    add(
        "<text x='%d' y='45' font-size='14'>%s of keys lost</text>",
        x + 44, Report.percent(result.keysLost()));
  }

  private void panel(
      int left, String title, String unit, ToDoubleFunction<Point> value, Axis axis) {
    add("<text x='%d' y='%d' font-size='14' font-weight='600'>%s</text>", left, TOP - 16, title);
    for (double tick = axis.least; tick <= axis.most; tick += axis.step) {
      add(
          "<path d='M%d %.1fh%d' stroke='%s' opacity='.25'/>",
          left, axis.y(tick), PANEL_WIDTH, INK);
      add(
          "<text x='%d' y='%.1f' text-anchor='end'>%.0f%s</text>",
          left - 8, axis.y(tick) + 4, tick, unit);
    }
    int step = (int) Math.ceil((lastSecond - firstSecond) / 8);
    for (int second = (int) firstSecond / step * step; second <= lastSecond; second += step) {
      add(
          "<text x='%.1f' y='%d' text-anchor='middle'>%d</text>",
          x(left, second), BOTTOM + 19, second);
    }
    add("<path d='M%.1f %dV%d' stroke='%s' opacity='.6'/>", x(left, 0), TOP, BOTTOM, INK);
    add(
        "<text x='%d' y='%d' text-anchor='middle'>Seconds since the resize began</text>",
        left + PANEL_WIDTH / 2, BOTTOM + 40);
    for (Result result : results) {
      line(
          result,
          result.timeline().points().stream()
              .map(point -> position(x(left, point.seconds()), axis.y(value.applyAsDouble(point))))
              .collect(joining(" ")));
    }
  }

  private void line(Result result, String points) {
    int index = results.indexOf(result);
    add(
        "<polyline points='%s' fill='none' stroke='%s' stroke-dasharray='%s' stroke-width='2.5' stroke-linejoin='round'/>",
        points, COLOURS.get(index), DASHES.get(index));
  }

  private double x(int left, double seconds) {
    return left + (seconds - firstSecond) / (lastSecond - firstSecond) * PANEL_WIDTH;
  }

  private DoubleSummaryStatistics range(ToDoubleFunction<Point> value) {
    return results.stream()
        .flatMap(result -> result.timeline().points().stream())
        .mapToDouble(value)
        .summaryStatistics();
  }

  private static String position(double x, double y) {
    return String.format(Locale.ROOT, "%.1f,%.1f", x, y);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
