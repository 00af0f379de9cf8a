package dev.ringway.pool;

import dev.ringway.ring.Server;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs one line when a server stops answering and one when it is back, however many links see it.
 */
final class ServerHealth {
  private static final Logger LOG = LoggerFactory.getLogger(ServerHealth.class);

  private final String subject;
  private final AtomicBoolean down = new AtomicBoolean();

  ServerHealth(PoolSettings pool, Server server) {
    subject = "server %s of pool '%s'".formatted(server.label(), pool.name());
  }

  /** What a caller is told. */
  String describe(String cause) {
    return subject + " is unavailable: " + cause;
  }

  /** Notes a failure, and returns what a caller is told. */
  String failed(String cause) {
    if (down.compareAndSet(false, true)) {
      LOG.warn("The {}", describe(cause));
    }
    return describe(cause);
  }

  void answered() {
    if (down.get() && down.compareAndSet(true, false)) {
      LOG.info("The {} answers again", subject);
    }
  }
}
