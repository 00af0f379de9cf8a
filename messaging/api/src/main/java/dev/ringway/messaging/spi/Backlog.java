package dev.ringway.messaging.spi;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a destination holds.
 *
 * @param depth messages that are not acknowledged
 * @param oldest when the oldest was sent, if there is one and the broker tells
 */
public record Backlog(long depth, @Nullable Instant oldest) {
  public static final Backlog EMPTY = new Backlog(0, null);
}
