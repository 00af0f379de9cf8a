package dev.ringway.app.queue;

import dev.ringway.app.config.BrokerPlan;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Origin;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingException;
import java.nio.file.Path;

/** The broker of {@code ringway up}. */
public final class EmbeddedBroker implements AutoCloseable {
  private final BrokerPlan.Embedded plan;
  private final Path folder;
  private final Messaging messaging;

  /** Returns once it listens. A failure is blamed on the origin. */
  public EmbeddedBroker(BrokerPlan.Embedded plan, Path folder, Origin origin) {
    this.plan = plan;
    this.folder = folder.toAbsolutePath();
    try {
      messaging = Messaging.connect(plan.urlToStart(folder));
    } catch (MessagingException | IllegalArgumentException | IllegalStateException failure) {
      throw origin.failure(Failure.FAILED, String.valueOf(failure.getMessage()));
    }
  }

  public MessagingAdmin admin() {
    return messaging.admin();
  }

  public String describe() {
    return "broker on artemis://%s%s, data in %s"
        .formatted(plan.listen(), plan.password() == null ? "" : ", with a password", folder);
  }

  @Override
  public void close() {
    messaging.close();
  }
}
