package dev.ringway.messaging.engine;

import java.time.Duration;

/**
 * How much one consumer does at once.
 *
 * @param rate messages a second, perhaps infinite
 */
record ConsumerLimits(
    int concurrency, double rate, int batchSize, Duration batchWait, long maxHeldBytes) {}
