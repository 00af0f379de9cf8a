package dev.ringway.edge.http;

/**
 * Who is at the other end of a client's connection.
 *
 * @param address its IP address
 * @param trusted whether it is a proxy whose forwarding headers are believed
 */
public record Caller(String address, boolean trusted) {
  /** For requests that the edge makes up, as in a warm-up. */
  public static final Caller EDGE = new Caller("127.0.0.1", false);
}
