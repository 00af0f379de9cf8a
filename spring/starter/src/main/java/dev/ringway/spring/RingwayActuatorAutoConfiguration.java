package dev.ringway.spring;

import dev.ringway.client.RingwayClient;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Health and metrics, each if the application has its library. */
@AutoConfiguration(after = RingwayAutoConfiguration.class)
public final class RingwayActuatorAutoConfiguration {
  RingwayActuatorAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnBean(RingwayClient.class)
  static class RingHealthReport {
    @Bean
    @ConditionalOnEnabledHealthIndicator("ringway")
    @ConditionalOnMissingBean(name = "ringwayHealthIndicator")
    HealthIndicator ringwayHealthIndicator(RingwayClient client, RingwayProperties properties) {
      return new RingwayHealthIndicator(client, properties.required());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnBean(RingwayClient.class)
  static class Meters {
    @Bean
    MeterBinder ringwayMeters(RingwayClient client, ObjectProvider<RingwayCacheManager> caches) {
      return new RingwayMeters(client, caches.getIfAvailable());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(SanitizingFunction.class)
  static class Secrets {
    /** Hides them even where the endpoints are told to show values. */
    @Bean
    SanitizingFunction ringwayPasswordSanitizer() {
      return SanitizingFunction.sanitizeValue()
          .ifKeyMatches("(?i)ringway[._](.*password|session[._](keys.*|replicated[._]secret))");
    }
  }
}
