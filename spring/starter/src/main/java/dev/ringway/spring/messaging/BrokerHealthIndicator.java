package dev.ringway.spring.messaging;

import dev.ringway.messaging.QueueStatus;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/**
 * Reports the broker. Unless it is required the status stays UP: all instances share it, so its
 * failure would take them all out of rotation, though each can still serve reads.
 */
record BrokerHealthIndicator(BrokerMonitor monitor, Listeners listeners, boolean isRequired)
    implements HealthIndicator {
  @Override
  public Health health() {
    BrokerMonitor.Report report = monitor.latest();
    String problem = report.problem();
    List<String> waiting = listeners.notStarted();
    boolean isWell = problem == null && waiting.isEmpty();
    Health.Builder health =
        Health.status(isWell || !isRequired ? Status.UP : Status.DOWN)
            .withDetail("broker", problem == null ? "answering" : "down")
            .withDetail("listenersNotStarted", waiting);
    if (problem == null) {
      health.withDetail(
          "deadLetters", report.queues().stream().mapToLong(QueueStatus::deadLetters).sum());
    } else {
      health.withDetail("cause", problem);
    }
    return health.build();
  }
}
