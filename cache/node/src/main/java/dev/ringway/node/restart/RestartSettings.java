package dev.ringway.node.restart;

import java.nio.file.Path;
import java.time.Duration;

/**
 * How a node keeps its contents across a restart.
 *
 * @param folder for this node alone
 * @param grace how long its ring waits for it before a failover
 * @param maxAge the age above which a snapshot is not served
 */
public record RestartSettings(Path folder, Duration grace, Duration maxAge) {
  public RestartSettings {
    if (grace.compareTo(Duration.ofSeconds(1)) < 0 || grace.compareTo(Duration.ofHours(1)) > 0) {
      throw new IllegalArgumentException(
          "the restart's grace is out of range; use 1 second to 1 hour");
    }
    if (maxAge.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new IllegalArgumentException(
          "the snapshot's greatest age is too low; use 1 second or more");
    }
  }
}
