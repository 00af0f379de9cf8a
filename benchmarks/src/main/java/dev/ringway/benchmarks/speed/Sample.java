package dev.ringway.benchmarks.speed;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * One timed run.
 *
 * @param keys or requests, if the driver's {@link Measure} counts those
 * @param cpu what the server under test used meanwhile
 * @param hitRatio empty if the driver does not look at replies
 */
record Sample(long keys, Duration wall, Duration cpu, double tailMicros, OptionalDouble hitRatio) {
  /** The kernel reports CPU time in steps of this length. */
  private static final Duration TICK = Duration.ofMillis(10);

  double keysPerCpuSecond() {
    return keys * 1e9 / Math.max(cpu.toNanos(), TICK.toNanos());
  }

  /** Well under 100 for each thread, the server waited for its clients or its backends. */
  double busyPercent() {
    return 100.0 * cpu.toNanos() / wall.toNanos();
  }

  double keysPerSecond() {
    return keys * 1e9 / wall.toNanos();
  }
}
