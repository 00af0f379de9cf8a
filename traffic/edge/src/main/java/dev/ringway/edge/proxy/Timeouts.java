package dev.ringway.edge.proxy;

import java.time.Duration;

/**
 * How long a backend may keep the edge waiting.
 *
 * @param connect for the connection, and again for its TLS handshake
 * @param response for the head of a response, and for each further piece
 * @param stream for the next bytes of a WebSocket, a tunnel or server-sent events
 */
public record Timeouts(Duration connect, Duration response, Duration stream) {
  public static final Timeouts DEFAULT =
      new Timeouts(Duration.ofSeconds(2), Duration.ofSeconds(60), Duration.ofHours(1));
}
