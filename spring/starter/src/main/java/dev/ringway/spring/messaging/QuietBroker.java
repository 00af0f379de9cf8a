package dev.ringway.spring.messaging;

import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Artemis's audit log has a line for each message. The application's own level wins. */
final class QuietBroker implements EnvironmentPostProcessor {
  private static final Map<String, Object> DEFAULTS =
      Map.of("logging.level.org.apache.activemq.audit", "warn");

  @Override
  public void postProcessEnvironment(
      ConfigurableEnvironment environment, SpringApplication application) {
    if (environment.containsProperty("ringway.messaging.url")) {
      environment.getPropertySources().addLast(new MapPropertySource("ringwayMessaging", DEFAULTS));
    }
  }
}
