package dev.ringway.edge.server;

import java.time.Duration;

/**
 * How long a client may keep the edge waiting.
 *
 * @param head from the first byte of a request, or of a TLS handshake, to the end of its head
 * @param stall for the next KiB of its body, or before it takes more of the response
 * @param idle between requests
 */
public record ClientLimits(Duration head, Duration stall, Duration idle) {
  public static final ClientLimits DEFAULT =
      new ClientLimits(Duration.ofSeconds(10), Duration.ofSeconds(60), Duration.ofSeconds(120));

  /** In a shutdown, for a request that may be on its way over an idle connection. */
  static final Duration LAST_CALL = Duration.ofMillis(500);
}
