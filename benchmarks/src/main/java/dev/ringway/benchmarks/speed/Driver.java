package dev.ringway.benchmarks.speed;

import java.io.IOException;
import java.time.Duration;

/** Puts a scenario's load on a server that holds its items, and times it. */
interface Driver {
  Sample drive(Subject subject, Scenario scenario, Duration duration) throws IOException;

  default Measure measure() {
    return Measure.KEYS;
  }
}
