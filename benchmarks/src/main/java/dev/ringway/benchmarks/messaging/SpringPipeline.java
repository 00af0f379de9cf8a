package dev.ringway.benchmarks.messaging;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.jms.listener.SimpleMessageListenerContainer;

/** Spring's JmsTemplate and listener container. A send blocks, so many threads share a sync. */
final class SpringPipeline implements Pipeline {
  private static final int SENDERS = 64;
  private static final int LISTENERS = 8;

  private final Tally tally;
  private final CachingConnectionFactory cache;
  private final JmsTemplate template;
  private final SimpleMessageListenerContainer container = new SimpleMessageListenerContainer();
  private final ExecutorService senders = Executors.newFixedThreadPool(SENDERS);

  /** Sends in transactions, if nothing else makes the client wait for the broker's disk. */
  SpringPipeline(ConnectionFactory factory, Destination queue, boolean transacted, Tally tally) {
    this.tally = tally;
    cache = new CachingConnectionFactory(factory);
    cache.setSessionCacheSize(SENDERS);
    template = new JmsTemplate(cache);
    template.setDefaultDestination(queue);
    template.setSessionTransacted(transacted);
    template.setMessageIdEnabled(false);
    template.setMessageTimestampEnabled(false);
    container.setConnectionFactory(factory);
    container.setDestination(queue);
    container.setConcurrentConsumers(LISTENERS);
    container.setSessionAcknowledgeMode(Session.CLIENT_ACKNOWLEDGE);
    SessionAwareMessageListener<Message> listener =
        (message, session) -> tally.handle(JmsPipeline.bodyOf(message));
    container.setMessageListener(listener);
    container.initialize();
    container.start();
  }

  @Override
  public void sendWhile(BooleanSupplier goOn) throws InterruptedException, ExecutionException {
    Callable<Object> sender =
        Executors.callable(
            () -> {
              while (goOn.getAsBoolean()) {
                template.convertAndSend(tally.next());
              }
            });
    for (Future<Object> each : senders.invokeAll(Collections.nCopies(SENDERS, sender))) {
      each.get();
    }
  }

  @Override
  public void close() {
    senders.shutdown();
    container.shutdown();
    cache.destroy();
  }
}
