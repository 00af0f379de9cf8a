package dev.ringway.spring.messaging;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the connection to a broker.
 *
 * @param url Broker, as embedded:FOLDER, or artemis://, activemq://, rabbitmq:// or kafka:// with
 *     [USER:PASSWORD@]HOST:PORT.
 * @param timeout Deadline of a send; 10 seconds by default.
 * @param closeTimeout How long a shutdown waits for running listeners; 30 seconds by default.
 * @param maxMessageSize Largest encoded message; 1,000,000 bytes by default.
 * @param required Whether the start fails, and the health indicator is DOWN, while the broker does
 *     not answer.
 * @param monitorInterval How often the broker is asked for health and metrics.
 */
public record MessagingProperties(
    @Nullable String url,
    @Nullable Duration timeout,
    @Nullable Duration closeTimeout,
    @Nullable DataSize maxMessageSize,
    @DefaultValue("false") boolean required,
    @DefaultValue("10s") Duration monitorInterval) {
  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return "MessagingProperties[timeout=%s, required=%s]".formatted(timeout, required);
  }
}
