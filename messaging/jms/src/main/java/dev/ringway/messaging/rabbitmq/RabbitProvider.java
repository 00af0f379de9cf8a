package dev.ringway.messaging.rabbitmq;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerProvider;
import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;

/** Opens {@code rabbitmq://} URLs. It is public only for the service loader. */
public final class RabbitProvider implements BrokerProvider {
  @Override
  public String scheme() {
    return "rabbitmq";
  }

  @Override
  public String dependency() {
    return "com.rabbitmq:amqp-client";
  }

  @Override
  public Broker open(BrokerUrl url, Duration timeout) {
    return new RabbitCluster(url, timeout);
  }
}
