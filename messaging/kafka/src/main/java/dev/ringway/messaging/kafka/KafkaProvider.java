package dev.ringway.messaging.kafka;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerProvider;
import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;

/** Opens {@code kafka://} URLs. It is public only for the service loader. */
public final class KafkaProvider implements BrokerProvider {
  @Override
  public String scheme() {
    return "kafka";
  }

  @Override
  public String dependency() {
    return "org.apache.kafka:kafka-clients";
  }

  @Override
  public Broker open(BrokerUrl url, Duration timeout) {
    return new KafkaCluster(new KafkaSettings(url, timeout));
  }
}
