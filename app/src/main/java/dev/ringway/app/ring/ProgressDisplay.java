package dev.ringway.app.ring;

import dev.ringway.app.admin.RingReport;
import dev.ringway.app.cli.Words;
import dev.ringway.app.input.Spelling;
import java.io.PrintWriter;
import java.time.Duration;

/** One redrawn line on a terminal; elsewhere a plain line at each step, and now and then. */
final class ProgressDisplay implements AutoCloseable {
  private static final int BAR_WIDTH = 16;
  private static final Duration PLAIN_INTERVAL = Duration.ofSeconds(5);
  private static final String CLEAR_LINE = "\r\033[K";

  /** A line that wrapped could not be drawn over. */
  private static final String UNWRAPPED = "\033[?7l%s\033[?7h";

  private final PrintWriter out;
  private final boolean redraws;
  private String shownStep = "";
  private String shownObstacle = "";
  private long shownNanos;

  ProgressDisplay(PrintWriter out, boolean redraws) {
    this.out = out;
    this.redraws = redraws;
  }

  static String describe(RingReport report) {
    String obstacle = obstacle(report);
    return progress(report) + (obstacle.isEmpty() ? "" : "; waiting: " + obstacle);
  }

  void show(RingReport report) {
    String obstacle = obstacle(report);
    if (!obstacle.equals(shownObstacle) && !obstacle.isEmpty()) {
      note("Waiting: " + obstacle);
    }
    shownObstacle = obstacle;
    long now = System.nanoTime();
    if (redraws) {
      out.print(
          CLEAR_LINE
              + UNWRAPPED.formatted(progress(report) + (obstacle.isEmpty() ? "" : ", waiting")));
    } else if (!step(report).equals(shownStep) || now - shownNanos > PLAIN_INTERVAL.toNanos()) {
      out.println(progress(report));
      shownStep = step(report);
      shownNanos = now;
    }
    out.flush();
  }

  /** Prints a line that stays. */
  void note(String line) {
    out.println((redraws ? CLEAR_LINE : "") + Spelling.printable(line));
    out.flush();
  }

  private static String progress(RingReport report) {
    boolean allMoved = "release".equals(report.step());
    long moved = report.keysMoved();
    long expected = allMoved ? moved : Math.max(moved, report.keysExpected());
    int filled = allMoved ? BAR_WIDTH : (int) (BAR_WIDTH * moved / Math.max(1, expected));
    String line =
        "[%s%s] %s".formatted("#".repeat(filled), "-".repeat(BAR_WIDTH - filled), step(report));
    if (expected > 0) {
      line += ", %s of %s".formatted(Words.number(moved), Words.count(expected, "key"));
    }
    long speed = report.keysPerSecond();
    if ("move".equals(report.step()) && speed > 0) {
      line +=
          ", %s/s, %s left".formatted(Words.number(speed), Words.timeFor(expected - moved, speed));
    }
    return line;
  }

  private static String step(RingReport report) {
    return report.step() + (report.aborted() ? " (going back)" : "");
  }

  private static String obstacle(RingReport report) {
    return report.coordinated() && !report.coordinatorAnswers()
        ? "ZooKeeper does not answer"
        : report.obstacle();
  }

  @Override
  public void close() {
    if (redraws) {
      out.print(CLEAR_LINE);
      out.flush();
    }
  }
}
