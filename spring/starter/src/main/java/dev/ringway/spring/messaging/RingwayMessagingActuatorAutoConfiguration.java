package dev.ringway.spring.messaging;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.jdbc.Outbox;
import dev.ringway.spring.RingwayProperties;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The broker's health and metrics, each if the application has its library. */
@AutoConfiguration(after = RingwayMessagingAutoConfiguration.class)
@ConditionalOnClass(Messaging.class)
@ConditionalOnBean(Messaging.class)
public final class RingwayMessagingActuatorAutoConfiguration {
  RingwayMessagingActuatorAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static class BrokerHealthReport {
    @Bean
    @ConditionalOnEnabledHealthIndicator("ringway-messaging")
    @ConditionalOnMissingBean(name = "ringwayMessagingHealthIndicator")
    HealthIndicator ringwayMessagingHealthIndicator(
        BrokerMonitor monitor, Listeners listeners, RingwayProperties all) {
      return new BrokerHealthIndicator(monitor, listeners, all.messaging().required());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static class Meters {
    @Bean
    MeterBinder ringwayMessagingMeters(Messaging messaging, BrokerMonitor monitor) {
      return new MessagingMeters(messaging, monitor);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass({MeterBinder.class, Outbox.class})
    static class OfOutbox {
      @Bean
      MeterBinder ringwayOutboxMeters(
          ConfigurableListableBeanFactory beans, BrokerMonitor monitor) {
        return new OutboxMeters(beans, monitor);
      }
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(SanitizingFunction.class)
  static class Secrets {
    /** Hides it even where the endpoints are told to show values. */
    @Bean
    SanitizingFunction ringwayBrokerUrlSanitizer() {
      return SanitizingFunction.sanitizeValue().ifKeyMatches("(?i)ringway[._]messaging[._]url");
    }
  }
}
