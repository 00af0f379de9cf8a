package dev.ringway.app.ring;

import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.UserException;
import java.io.IOException;
import java.time.Duration;

/**
 * Follows a change to its end, through any router that answers.
 *
 * @param pause runs between two looks, and may give up
 */
record Watcher(RingClient client, ProgressDisplay display, Runnable pause) {
  /** Time enough for a router to be restarted. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Waits until the ring is at rest, and returns whether it is as ordered. */
  boolean reaches(Outcome ordered) {
    try (display;
        Farewell farewell = new Farewell("The change goes on without this command")) {
      while (true) {
        RingReport report = report(ordered.pool());
        // Another router than the one that took the order may not have heard of it yet.
        if (report.epoch() >= ordered.epoch()) {
          if (!isUnderWay(ordered, report)) {
            return report.ring().equals(ordered.goal());
          }
          display.show(report);
        }
        pause.run();
      }
    }
  }

  /** A later change, such as the return of a failed server, is not ours to wait for. */
  private static boolean isUnderWay(Outcome ordered, RingReport report) {
    return report.step() != null
        && (report.aborted()
            || (report.goal().equals(ordered.goal()) && !report.ring().equals(ordered.goal())));
  }

  private RingReport report(String pool) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (boolean isFirst = true; System.nanoTime() - deadline < 0; isFirst = false) {
      try {
        return client.report(pool);
      } catch (IOException lost) {
        if (isFirst) {
          display.note("The router does not answer. The change goes on; trying again.");
        }
        pause.run();
      }
    }
    throw new UserException(
        Failure.TIMED_OUT,
        "Lost touch with the router. The change goes on as soon as any router of the pool runs. "
            + Farewell.ADVICE);
  }
}
