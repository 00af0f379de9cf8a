package dev.ringway.spring.messaging;

import dev.ringway.messaging.jdbc.Outbox;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** The outbox's backlog, from when the application has made its outbox. */
final class OutboxMeters implements MeterBinder {
  private final ConfigurableListableBeanFactory beans;
  private final BrokerMonitor monitor;
  private volatile Outbox.@Nullable Backlog latest;

  OutboxMeters(ConfigurableListableBeanFactory beans, BrokerMonitor monitor) {
    this.beans = beans;
    this.monitor = monitor;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    String[] names = beans.getBeanNamesForType(Outbox.class, false, false);
    if (names.length > 0) {
      AtomicBoolean hasGauges = new AtomicBoolean();
      monitor.atEachInterval(
          () -> {
            if (beans.containsSingleton(names[0])) {
              update(names[0]);
              if (!hasGauges.getAndSet(true)) {
                addGauges(registry);
              }
            }
          });
    }
  }

  private void update(String bean) {
    try {
      latest = beans.getBean(bean, Outbox.class).backlog();
    } catch (SQLException databaseIsDown) {
      latest = null;
    }
  }

  private void addGauges(MeterRegistry registry) {
    gauge("ringway.outbox.depth", Outbox.Backlog::messages)
        .description("Messages that wait in the outbox")
        .register(registry);
    gauge("ringway.outbox.age", backlog -> backlog.oldestAge().toMillis() / 1e3)
        .description("Age of the oldest message in the outbox")
        .baseUnit("seconds")
        .register(registry);
  }

  private Gauge.Builder<OutboxMeters> gauge(String name, ToDoubleFunction<Outbox.Backlog> figure) {
    return Gauge.builder(
        name,
        this,
        own -> {
          Outbox.Backlog backlog = own.latest;
          return backlog == null ? Double.NaN : figure.applyAsDouble(backlog);
        });
  }
}
