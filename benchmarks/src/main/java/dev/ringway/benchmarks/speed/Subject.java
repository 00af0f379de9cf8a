package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Target;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.testkit.RealServer;
import java.time.Duration;
import java.util.List;

/** An entrant's {@linkplain Entrant#chain chain} as it runs, and the way in. */
record Subject(List<RealServer> chain, Target target) {
  RealServer server() {
    return chain.get(0);
  }

  Duration cpu() {
    return chain.stream().map(Usage::cpu).reduce(Duration.ZERO, Duration::plus);
  }
}
