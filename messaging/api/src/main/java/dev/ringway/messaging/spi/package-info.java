/**
 * What the engine needs of a broker. Applications do not use it.
 *
 * <p>A {@link dev.ringway.messaging.spi.BrokerProvider} opens a {@link
 * dev.ringway.messaging.spi.Broker}, which stores opaque bytes and keeps their order per key.
 * Formats, retries, dead letters, limits and results are the engine's.
 */
@NullMarked
package dev.ringway.messaging.spi;

import org.jspecify.annotations.NullMarked;
