package dev.ringway.benchmarks.messaging;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import java.io.IOException;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** RabbitMQ's own client, on one quorum queue. The broker's flow control paces the producer. */
final class RabbitPipeline implements Pipeline {
  private static final String QUEUE = "peer";
  private static final int PREFETCH = 4000;
  private static final int ACK_EVERY = 500;

  private final Tally tally;
  private final Connection publishing;
  private final Connection consuming;
  private final Channel channel;

  RabbitPipeline(String url, Tally tally) throws Exception {
    this.tally = tally;
    declare(url, QUEUE);
    publishing = factory(url).newConnection();
    channel = publishing.createChannel();
    channel.confirmSelect();
    consuming = factory(url).newConnection();
    Channel deliveries = consuming.createChannel();
    deliveries.basicQos(PREFETCH);
    deliveries.basicConsume(
        QUEUE,
        (consumer, message) -> {
          tally.handle(message.getBody());
          long tag = message.getEnvelope().getDeliveryTag();
          if (tag % ACK_EVERY == 0) {
            deliveries.basicAck(tag, true);
          }
        },
        consumer -> tally.fail(new IOException("the consumer was cancelled")));
  }

  static String amqpUri(String url) {
    return url.replaceFirst("^rabbitmq:", "amqp:");
  }

  static void declare(String url, String queue) throws Exception {
    try (Connection connection = factory(url).newConnection()) {
      connection
          .createChannel()
          .queueDeclare(queue, true, false, false, Map.of("x-queue-type", "quorum"));
    }
  }

  private static ConnectionFactory factory(String url) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(amqpUri(url));
    factory.setAutomaticRecoveryEnabled(false);
    return factory;
  }

  @Override
  public void sendWhile(BooleanSupplier goOn) throws IOException, InterruptedException {
    while (goOn.getAsBoolean()) {
      channel.basicPublish(
          "", QUEUE, true, MessageProperties.MINIMAL_PERSISTENT_BASIC, tally.next());
    }
    channel.waitForConfirmsOrDie();
  }

  @Override
  public void close() throws IOException {
    publishing.close();
    consuming.close();
  }
}
