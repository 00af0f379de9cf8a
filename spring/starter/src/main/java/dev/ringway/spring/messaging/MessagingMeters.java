package dev.ringway.spring.messaging;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingStats;
import dev.ringway.messaging.QueueStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Meters for each queue of the broker, and for each name that this instance has used. */
record MessagingMeters(Messaging messaging, BrokerMonitor monitor) implements MeterBinder {
  private static final String TAG = "name";

  private record Figure<T>(
      String name, @Nullable String unit, String description, ToDoubleFunction<T> value) {}

  private static final List<Figure<QueueStatus>> GAUGES =
      List.of(
          new Figure<>("depth", null, "Messages that are not handled yet", QueueStatus::depth),
          new Figure<>(
              "age", "seconds", "Age of the oldest message", it -> it.oldestAge().toMillis() / 1e3),
          new Figure<>("dead.letters", null, "Messages given up", QueueStatus::deadLetters));

  private static final List<Figure<MessagingStats>> COUNTERS =
      List.of(
          new Figure<>("sent", null, "Sends that the broker confirmed", MessagingStats::sent),
          new Figure<>("send.failures", null, "Sends that failed", MessagingStats::sendFailures),
          new Figure<>("handled", null, "Messages that were handled", MessagingStats::handled),
          new Figure<>(
              "handler.failures", null, "Calls that threw", MessagingStats::handlerFailures),
          new Figure<>("dead.lettered", null, "Messages given up", MessagingStats::deadLettered));

  @Override
  public void bindTo(MeterRegistry registry) {
    Gauge.builder("ringway.broker.up", monitor, it -> it.latest().problem() == null ? 1 : 0)
        .description("Whether the broker answers")
        .register(registry);
    Set<String> queues = new HashSet<>();
    Set<String> used = new HashSet<>();
    monitor.atEachInterval(
        () -> {
          for (QueueStatus queue : monitor.latest().queues()) {
            if (queues.add(queue.name())) {
              GAUGES.forEach(figure -> addGauge(registry, queue.name(), figure));
            }
          }
          for (MessagingStats stats : messaging.stats()) {
            if (used.add(stats.name())) {
              COUNTERS.forEach(figure -> addCounter(registry, stats.name(), figure));
            }
          }
        });
  }

  /** While the broker is down it has no value, which a zero would hide. */
  private void addGauge(MeterRegistry registry, String name, Figure<QueueStatus> figure) {
    Gauge.builder(
            "ringway.queue." + figure.name,
            monitor,
            own ->
                own.latest().queues().stream()
                    .filter(queue -> queue.name().equals(name))
                    .mapToDouble(figure.value)
                    .findAny()
                    .orElse(Double.NaN))
        .tag(TAG, name)
        .baseUnit(figure.unit)
        .description(figure.description)
        .register(registry);
  }

  private void addCounter(MeterRegistry registry, String name, Figure<MessagingStats> figure) {
    FunctionCounter.builder(
            "ringway.messages." + figure.name,
            messaging,
            own ->
                own.stats().stream()
                    .filter(stats -> stats.name().equals(name))
                    .mapToDouble(figure.value)
                    .sum())
        .tag(TAG, name)
        .description(figure.description)
        .register(registry);
  }
}
