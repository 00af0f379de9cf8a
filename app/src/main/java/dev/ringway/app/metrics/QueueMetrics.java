package dev.ringway.app.metrics;

import dev.ringway.app.admin.QueuesApi;
import dev.ringway.app.queue.Queues;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The broker that this process runs or uses. */
public record QueueMetrics(QueuesApi broker) implements Metrics.Source {
  /** Past the limit on series, the queues that need no attention are the ones left out. */
  private static final Comparator<Queues.Row> WORST_FIRST =
      Comparator.comparingLong(Queues.Row::deadLetters)
          .thenComparingDouble(Queues.Row::oldestAgeSeconds)
          .reversed();

  @Override
  public void writeTo(Sheet sheet) {
    Optional<List<Queues.Row>> queues = broker.depths();
    sheet.row().flag("broker_up", queues.isPresent(), "1 if the broker answers.");
    queues.orElse(List.of()).stream()
        .sorted(WORST_FIRST)
        .forEach(queue -> write(sheet.row("queue", queue.name()), queue));
  }

  private static void write(Sheet.Row row, Queues.Row queue) {
    row.gauge("queue_messages", queue.depth(), "Messages that wait.");
    row.gauge("queue_oldest_message_age_seconds", queue.oldestAgeSeconds(), "0 if none waits.");
    row.gauge("queue_dead_letters", queue.deadLetters(), "Messages that were given up on.");
  }
}
