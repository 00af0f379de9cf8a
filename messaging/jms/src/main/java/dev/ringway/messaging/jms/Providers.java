package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerProvider;
import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;

/** The URL schemes of this package. They load without any broker's client. */
public final class Providers {
  private static final String ARTEMIS_CLIENT = "org.apache.artemis:artemis-jakarta-client";

  private Providers() {}

  /** Artemis in this process. */
  public static final class Embedded implements BrokerProvider {
    @Override
    public String scheme() {
      return "embedded";
    }

    @Override
    public String dependency() {
      return "org.apache.artemis:artemis-server, with " + ARTEMIS_CLIENT;
    }

    @Override
    public Broker open(BrokerUrl url, Duration timeout) {
      return ArtemisVendor.embedded(url, timeout);
    }
  }

  /** A remote Artemis. */
  public static final class Artemis implements BrokerProvider {
    @Override
    public String scheme() {
      return "artemis";
    }

    @Override
    public String dependency() {
      return ARTEMIS_CLIENT;
    }

    @Override
    public Broker open(BrokerUrl url, Duration timeout) {
      return ArtemisVendor.remote(url, timeout);
    }
  }

  /** A remote ActiveMQ Classic. */
  public static final class Classic implements BrokerProvider {
    @Override
    public String scheme() {
      return "activemq";
    }

    @Override
    public String dependency() {
      return "org.apache.activemq:activemq-client";
    }

    @Override
    public Broker open(BrokerUrl url, Duration timeout) {
      return ClassicVendor.remote(url, timeout);
    }
  }
}
