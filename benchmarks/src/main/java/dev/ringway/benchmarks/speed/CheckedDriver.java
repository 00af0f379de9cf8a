package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Tally;
import dev.ringway.benchmarks.load.Traffic;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalDouble;

/** Drives a server with our own generator, which checks every value. */
final class CheckedDriver implements Driver {
  /** Untimed, for the server to accept the connections and recover from its pause. */
  private static final Duration LEAD_IN = Duration.ofMillis(80);

  /** A miss is cheaper than a hit, so a server that lost items would look fast. */
  private static final double LEAST_HIT_RATIO = 0.99;

  @Override
  public Sample drive(Subject subject, Scenario scenario, Duration duration) throws IOException {
    Setup setup = scenario.setup();
    Traffic traffic = scenario.traffic();
    try (LoadGenerator generator =
        new LoadGenerator(subject.target(), setup.data(), scenario.shape())) {
      generator.run(traffic, LEAD_IN);

      Duration cpuBefore = subject.cpu();
      long start = System.nanoTime();
      Tally tally = generator.run(traffic, duration);
      Duration wall = Duration.ofNanos(System.nanoTime() - start);
      Duration cpu = subject.cpu().minus(cpuBefore);

      if (setup.keepsEveryItem() && tally.hitRatio() < LEAST_HIT_RATIO) {
        throw new BadReplyException(
            "only %.1f%% of reads hit, though all items fit".formatted(100 * tally.hitRatio()));
      }
      return new Sample(
          tally.keys(), wall, cpu, tally.p999Micros(), OptionalDouble.of(tally.hitRatio()));
    }
  }
}
