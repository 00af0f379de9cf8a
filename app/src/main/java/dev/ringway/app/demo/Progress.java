package dev.ringway.app.demo;

import java.io.PrintWriter;
import java.time.Duration;

/** Says what the demo is doing, and when. */
final class Progress {
  private final PrintWriter err;
  private final long startNanos = System.nanoTime();

  Progress(PrintWriter err) {
    this.err = err;
  }

  void say(String text) {
    Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
    err.printf("%d:%02d  %s%n", time.toMinutes(), time.toSecondsPart(), text);
    err.flush();
  }
}
