package dev.ringway.messaging;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message as a handler sees it.
 *
 * @param id the same at every retry, redelivery and replay, and in every subscription
 * @param source the queue's name, or {@code TOPIC/SUBSCRIPTION}
 * @param sentAt by the sender's clock
 * @param attempt counts from 1, and starts again if the message passes to another consumer
 */
public record Message<T>(
    String id,
    @Nullable String key,
    T value,
    String source,
    Instant sentAt,
    int attempt,
    boolean lastAttempt) {}
