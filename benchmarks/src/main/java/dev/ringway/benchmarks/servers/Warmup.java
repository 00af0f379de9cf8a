package dev.ringway.benchmarks.servers;

import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;

/** Loads a server until its JIT compiler has gone quiet. */
public final class Warmup {
  private static final Duration STEP = Duration.ofMillis(700);

  /** A JIT compiler that runs less than this in one step has done its work. */
  private static final Duration SETTLED = Duration.ofMillis(15);

  /** Runs the load for the given time. */
  public interface Step {
    void run(Duration duration) throws IOException;
  }

  private Warmup() {}

  public static void run(RealServer server, Duration limit, Step step) throws IOException {
    Duration spent = Duration.ZERO;
    do {
      Duration before = Usage.compilerCpu(server);
      long start = System.nanoTime();
      step.run(STEP);
      spent = spent.plusNanos(System.nanoTime() - start);
      if (Usage.compilerCpu(server).minus(before).abs().compareTo(SETTLED) < 0) {
        return;
      }
    } while (spent.plus(STEP).compareTo(limit) <= 0);
    System.err.println("The JIT compiler is still at work; a longer --warmup would wait for it.");
  }
}
