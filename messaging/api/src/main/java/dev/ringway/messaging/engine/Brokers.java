package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerProvider;
import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeSet;

/** Finds the broker for a URL. */
final class Brokers {
  /** The module that serves each scheme, to name it when it is missing. */
  private static final Map<String, String> MODULES =
      Map.of(
          "embedded", "ringway-messaging-jms",
          "artemis", "ringway-messaging-jms",
          "activemq", "ringway-messaging-jms",
          "rabbitmq", "ringway-messaging-jms",
          "kafka", "ringway-messaging-kafka");

  private Brokers() {}

  static Broker open(BrokerUrl url, Duration timeout) {
    for (BrokerProvider provider :
        ServiceLoader.load(BrokerProvider.class, Brokers.class.getClassLoader())) {
      if (provider.scheme().equals(url.scheme())) {
        try {
          return provider.open(url, timeout);
        } catch (NoClassDefFoundError missing) {
          throw new IllegalStateException(needs(url, provider.dependency()), missing);
        }
      }
    }
    String module = MODULES.get(url.scheme());
    if (module != null) {
      throw new IllegalStateException(needs(url, "dev.ringway:" + module));
    }
    throw new IllegalArgumentException(
        "no broker has the URL scheme '%s'; use one of %s"
            .formatted(url.scheme(), String.join(", ", new TreeSet<>(MODULES.keySet()))));
  }

  private static String needs(BrokerUrl url, String dependency) {
    return "a library for %s URLs is missing; add the dependency %s"
        .formatted(url.scheme(), dependency);
  }
}
