package dev.ringway.app.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Hit rate and database load, for each half second around the start of a resize. */
record Timeline(List<Point> points) {
  private static final Duration STEP = Duration.ofMillis(500);
  private static final int STEPS_BEFORE = 6;

  /** The middle of one step, in seconds since the start. Queries and requests are per second. */
  record Point(double seconds, double hitRate, double queries, double requests) {}

  /** Leaves out a last step that is not whole, and one in which no request was sent. */
  static Timeline of(List<Read> reads, Instant start, Duration watched) {
    Map<Long, List<Read>> sent =
        reads.stream().collect(groupingBy(read -> stepOf(read.sentAt(), start)));
    Map<Long, Long> loads =
        reads.stream()
            .filter(Read::isMiss)
            .collect(groupingBy(read -> stepOf(read.loadedAt(), start), counting()));
    double stepSeconds = STEP.toMillis() / 1000.0;
    List<Point> points = new ArrayList<>();
    for (long step = -STEPS_BEFORE; step < watched.dividedBy(STEP); step++) {
      List<Read> own = sent.get(step);
      if (own != null) {
        points.add(
            new Point(
                (step + 0.5) * stepSeconds,
                Read.hitRate(own),
                loads.getOrDefault(step, 0L) / stepSeconds,
                own.size() / stepSeconds));
      }
    }
    return new Timeline(points);
  }

  private static long stepOf(Instant time, Instant start) {
    return Math.floorDiv(Duration.between(start, time).toNanos(), STEP.toNanos());
  }

  double lowestHitRate() {
    return sinceStart().mapToDouble(Point::hitRate).min().orElseThrow();
  }

  double peakQueries() {
    return sinceStart().mapToDouble(Point::queries).max().orElseThrow();
  }

  double meanRequests() {
    return sinceStart().mapToDouble(Point::requests).average().orElseThrow();
  }

  private Stream<Point> sinceStart() {
    return points.stream().filter(point -> point.seconds > 0);
  }
}
