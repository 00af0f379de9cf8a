package dev.ringway.spring.messaging;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.QueueStatus;
import dev.ringway.spring.WrongSetting;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Asks the broker in the background, so that no probe or scrape waits for one that is down. */
final class BrokerMonitor implements AutoCloseable {
  private static final Log LOG = LogFactory.getLog(BrokerMonitor.class);

  /** A broker that did not answer has a problem, and no queues. */
  record Report(List<QueueStatus> queues, @Nullable String problem) {}

  private final Messaging messaging;
  private final Duration interval;
  private final ScheduledExecutorService thread;
  private volatile Report latest = new Report(List.of(), "it has not answered yet");

  BrokerMonitor(Messaging messaging, Duration interval) {
    if (interval.toMillis() < 1) {
      throw new WrongSetting("messaging.monitor-interval", "it must be above zero, such as 10s");
    }
    this.messaging = messaging;
    this.interval = interval;
    CustomizableThreadFactory threads = new CustomizableThreadFactory("ringway-broker-monitor-");
    threads.setDaemon(true);
    thread = Executors.newSingleThreadScheduledExecutor(threads);
    atEachInterval(this::ask);
  }

  Report latest() {
    return latest;
  }

  void atEachInterval(Runnable task) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException failure) {
            LOG.debug("A messaging meter was not updated", failure);
          }
        };
    var unused =
        thread.scheduleWithFixedDelay(guarded, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void ask() {
    try {
      latest = new Report(messaging.admin().status(), null);
    } catch (RuntimeException failure) {
      latest = new Report(List.of(), String.valueOf(failure.getMessage()));
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
