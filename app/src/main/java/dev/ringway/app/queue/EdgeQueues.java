package dev.ringway.app.queue;

import dev.ringway.app.config.BrokerPlan;
import dev.ringway.client.RingwayClient;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.pool.PoolSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** An edge's connections to the broker for its requests, and to the pool for their results. */
public final class EdgeQueues implements RequestQueue.Opener, AutoCloseable {
  /** How long a client waits to hear that the broker is full or down. */
  private static final Duration SEND_TIMEOUT = Duration.ofSeconds(5);

  private final Messaging messaging;
  private final RingwayClient client;

  /** They outlast a reload, since results may come for a route that is gone. */
  private final Map<String, Results> results = new HashMap<>();

  /** Waits for neither. */
  public EdgeQueues(BrokerPlan broker, PoolSettings resultPool) {
    messaging = Messaging.builder(broker.url()).timeout(SEND_TIMEOUT).neverBlock().build();
    client = RingwayClient.builder().pool(resultPool).connect();
  }

  @Override
  public synchronized RequestQueue open(QueueSettings settings) {
    Results own =
        results.computeIfAbsent(settings.queue(), it -> new Results(messaging, client, it));
    own.keepFor(settings.resultLife());
    return new BrokerRequestQueue(messaging, settings.queue(), own);
  }

  @Override
  public synchronized void close() {
    results.values().forEach(Results::close);
    messaging.close();
    client.close();
  }
}
