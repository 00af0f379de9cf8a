package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;

/** What {@link dev.ringway.messaging.MessagingBuilder} has gathered. */
public record Settings(
    BrokerUrl url,
    Duration timeout,
    Duration closeTimeout,
    int maxMessageBytes,
    int maxPendingBytes,
    boolean blocks) {}
