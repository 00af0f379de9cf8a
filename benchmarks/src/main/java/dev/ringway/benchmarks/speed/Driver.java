package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.time.Duration;

/** Puts a scenario's load on a server that holds its items, and times it. */
interface Driver {
  Sample drive(RealServer server, Protocol protocol, Scenario scenario, Duration duration)
      throws IOException;
}
