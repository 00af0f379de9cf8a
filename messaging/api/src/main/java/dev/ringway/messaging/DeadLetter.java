package dev.ringway.messaging;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message that was given up.
 *
 * @param cause one line, such as the exception's class and message
 * @param stackTrace empty if no exception was thrown
 * @param body the encoded value, or the whole message if it is not in Ringway's format
 */
@SuppressWarnings("ArrayRecordComponent") // Codecs take arrays.
public record DeadLetter(
    String id,
    @Nullable String key,
    Instant failedAt,
    int attempts,
    String cause,
    String stackTrace,
    byte[] body) {}
