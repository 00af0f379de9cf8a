/**
 * Messaging in a Spring Boot application, which needs a broker's module on the class path.
 *
 * <p>{@link dev.ringway.spring.messaging.RingwayMessagingAutoConfiguration} connects. {@code
 * Listeners} finds each method with a {@link dev.ringway.spring.messaging.RingwayListener}, and
 * runs it as a {@code Listener}. Health and meters show what the {@code BrokerMonitor} last saw.
 */
@NullMarked
package dev.ringway.spring.messaging;

import org.jspecify.annotations.NullMarked;
