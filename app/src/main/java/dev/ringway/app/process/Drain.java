package dev.ringway.app.process;

import java.time.Duration;

/**
 * How a router stops.
 *
 * @param delay for how long it serves on after it has ceased to be ready
 * @param timeout the most that it then waits for its clients, and for a change that it leads
 */
public record Drain(Duration delay, Duration timeout) {
  public static final Drain DEFAULT = new Drain(Duration.ZERO, Duration.ofSeconds(20));
}
