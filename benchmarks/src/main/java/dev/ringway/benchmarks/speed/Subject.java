package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Target;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.testkit.RealServer;
import java.time.Duration;
import java.util.List;

/** An entrant's {@linkplain Entrant#chain chain} as it runs, its backends, and the way in. */
record Subject(List<RealServer> chain, List<RealServer> backends, Target target) {
  RealServer server() {
    return chain.get(0);
  }

  Duration cpu() {
    return chain.stream().map(Usage::cpuWithWorkers).reduce(Duration.ZERO, Duration::plus);
  }
}
