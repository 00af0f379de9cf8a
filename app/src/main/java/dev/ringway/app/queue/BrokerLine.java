package dev.ringway.app.queue;

import dev.ringway.app.config.BrokerPlan;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The admin API's connection to a broker in another process. It is made at its first use. */
public final class BrokerLine implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final BrokerPlan plan;
  private @Nullable Messaging messaging;
  private boolean isClosed;

  public BrokerLine(BrokerPlan plan) {
    this.plan = plan;
  }

  public synchronized MessagingAdmin admin() {
    if (isClosed) {
      throw new IllegalStateException("this process is stopping");
    }
    if (messaging == null) {
      messaging = Messaging.builder(plan.url()).timeout(TIMEOUT).build();
    }
    return messaging.admin();
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    if (messaging != null) {
      messaging.close();
    }
  }
}
