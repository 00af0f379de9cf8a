package dev.ringway.benchmarks.messaging;

import com.rabbitmq.jms.admin.RMQConnectionFactory;
import com.rabbitmq.jms.admin.RMQDestination;
import dev.ringway.brokers.BrokerKind;
import jakarta.jms.ConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;

/** The other ways to use each broker. */
final class Peers {
  private static final String SPRING_QUEUE = "spring";

  private Peers() {}

  static Pipeline ownClient(BrokerKind kind, BrokerKind.Running broker, Tally tally)
      throws Exception {
    return switch (kind) {
      case ARTEMIS -> new JmsPipeline(artemis(broker), tally);
      case ACTIVEMQ -> new JmsPipeline(classic(broker), tally);
      case KAFKA -> new KafkaPipeline(broker.server().address(), tally);
      case RABBITMQ -> new RabbitPipeline(broker.url(), tally);
    };
  }

  static Pipeline spring(BrokerKind kind, BrokerKind.Running broker, Tally tally) throws Exception {
    return switch (kind) {
      case ARTEMIS ->
          new SpringPipeline(
              artemis(broker), ActiveMQDestination.createQueue(SPRING_QUEUE), false, tally);
      case ACTIVEMQ ->
          new SpringPipeline(classic(broker), new ActiveMQQueue(SPRING_QUEUE), false, tally);
      case RABBITMQ -> {
        RabbitPipeline.declare(broker.url(), SPRING_QUEUE);
        RMQConnectionFactory factory = new RMQConnectionFactory();
        factory.setUri(RabbitPipeline.amqpUri(broker.url()));
        RMQDestination queue = new RMQDestination(SPRING_QUEUE, "", SPRING_QUEUE, SPRING_QUEUE);
        yield new SpringPipeline(factory, queue, true, tally);
      }
      case KAFKA -> throw new IllegalArgumentException("Kafka has no JMS client");
    };
  }

  private static ConnectionFactory artemis(BrokerKind.Running broker) {
    return new ActiveMQConnectionFactory(
        "tcp://" + broker.server().address() + "?cacheDestinations=true&batchDelay=25");
  }

  private static ConnectionFactory classic(BrokerKind.Running broker) {
    var factory =
        new org.apache.activemq.ActiveMQConnectionFactory("tcp://" + broker.server().address());
    factory.setCopyMessageOnSend(false);
    factory.setWatchTopicAdvisories(false);
    factory.setAlwaysSessionAsync(false);
    factory.getPrefetchPolicy().setQueuePrefetch(Pipeline.IN_FLIGHT);
    return factory;
  }
}
