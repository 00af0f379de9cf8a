package dev.ringway.edge.http;

/**
 * Who sent a request.
 *
 * @param address the IP address at the other end of the connection
 * @param trusted whether that is a proxy whose forwarding headers are believed
 * @param client the address behind all trusted proxies
 */
public record Caller(String address, boolean trusted, String client) {
  /** For requests that the edge makes up, as in a warm-up. */
  public static final Caller EDGE = new Caller("127.0.0.1", false);

  public Caller(String address, boolean trusted) {
    this(address, trusted, address);
  }
}
