package dev.ringway.messaging.spi;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The arguments and the result of one {@link Broker#send}. */
@SuppressWarnings("ArrayRecordComponent") // Clients take arrays.
public record PendingSend(
    @Nullable String key, byte[] message, long deadline, CompletableFuture<Void> stored) {}
