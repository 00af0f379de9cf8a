package dev.ringway.messaging;

import java.time.Duration;

/**
 * What one connection has done with a queue, topic or subscription.
 *
 * @param name a queue's or topic's name, or {@code TOPIC/SUBSCRIPTION}
 * @param sent sends that the broker confirmed
 * @param handled messages whose handler returned
 * @param handlerFailures calls of a handler that threw
 * @param held messages that consumers have now: running, ready or waiting for a retry
 * @param oldestHeldAge the time since the oldest of those was sent
 */
public record MessagingStats(
    String name,
    long sent,
    long sendFailures,
    long handled,
    long handlerFailures,
    long deadLettered,
    long held,
    Duration oldestHeldAge) {}
