package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.SteadyLoad;
import dev.ringway.benchmarks.load.Timeline;
import dev.ringway.benchmarks.load.Timeline.Span;
import dev.ringway.benchmarks.resize.Move.Period;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * What clients saw of one resize.
 *
 * @param steady the requests just before it
 * @param change those while its command ran
 * @param step those while keys moved
 * @param fromChangeOn those from the start of the command until a while after its end
 */
record Disturbance(Span steady, Span change, Span step, Span fromChangeOn) {
  /** How long the load runs before the steady part, in that, and after the resize. */
  record Schedule(Duration leadIn, Duration steady, Duration after) {}

  /** When a resize's command ran, and when it moved keys. */
  record Times(Period command, Period step) {}

  interface Resize {
    Times run(SteadyLoad load) throws IOException;
  }

  /** Runs a resize under a steady load on the port. */
  static Disturbance of(int port, Protocol protocol, int keys, Schedule schedule, Resize resize)
      throws IOException {
    Timeline timeline;
    Times times;
    Instant end;
    try (SteadyLoad load = new SteadyLoad(port, protocol, Fleet.DATA, keys)) {
      timeline = load.timeline();
      letPass(schedule.leadIn().plus(schedule.steady()));
      times = resize.run(load);
      letPass(schedule.after());
      end = Instant.now();
    }
    Instant begin = times.command().from();
    return new Disturbance(
        timeline.between(begin.minus(schedule.steady()), begin),
        timeline.between(begin, times.command().to()),
        timeline.between(times.step().from(), times.step().to()),
        timeline.between(begin, end));
  }

  List<Double> hitPercentBySecond() {
    return fromChangeOn.seconds().stream().map(Span::hitPercent).toList();
  }

  /** Returns how many points the worst second's hit rate lies below the steady one. */
  double drop() {
    double worst = hitPercentBySecond().stream().min(Double::compare).orElseThrow();
    return Math.max(0, steady.hitPercent() - worst);
  }

  private static void letPass(Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    while (deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
  }
}
