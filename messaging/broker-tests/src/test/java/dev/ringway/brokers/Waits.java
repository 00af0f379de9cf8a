package dev.ringway.brokers;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits that hold on a machine where other modules' tests take most of the time. */
public final class Waits {
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private Waits() {}

  public static ConditionFactory await() {
    return Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE);
  }

  /** For conditions that ask the broker. */
  public static ConditionFactory awaitSlowly() {
    return await().pollInterval(Duration.ofMillis(250));
  }
}
