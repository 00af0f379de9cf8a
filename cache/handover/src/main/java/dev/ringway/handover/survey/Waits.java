package dev.ringway.handover.survey;

import java.time.Duration;

/** Waiting that an interrupt ends with an {@link AccessException}, and leaves the flag set. */
final class Waits {
  /** How long a server may be silent. */
  static final Duration PATIENCE = Duration.ofSeconds(5);

  private Waits() {}

  static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  static AccessException interrupted() {
    Thread.currentThread().interrupt();
    return new AccessException("the work was interrupted");
  }
}
