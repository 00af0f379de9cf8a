package dev.ringway.ring;

import org.jspecify.annotations.Nullable;

/**
 * A member of a ring.
 *
 * @param host a host name or address, which is never resolved here, or the path of a unix socket
 * @param port the TCP port, or 0 for a unix socket
 * @param weight its share of the keys, relative to the other servers' weights
 * @param name if given, it decides the server's keys, so the server can move to another address
 */
public record Server(String host, int port, int weight, @Nullable String name) {
  public Server {
    if (host.isBlank()) {
      throw new IllegalArgumentException("a server's host is blank; write host:port");
    }
    if (port < 0 || port > 65535) {
      throw new IllegalArgumentException(
          "the port of %s is %d; use 1 to 65535".formatted(host, port));
    }
    if (weight < 1) {
      throw new IllegalArgumentException(
          "the weight of %s is %d; use 1 or more".formatted(host, weight));
    }
    if (name != null && name.isBlank()) {
      throw new IllegalArgumentException(
          "the name of %s is blank; give one or leave it out".formatted(host));
    }
  }

  public boolean isUnixSocket() {
    return port == 0;
  }

  /** Returns host:port, or the path of a unix socket. */
  public String address() {
    return isUnixSocket() ? host : host + ":" + port;
  }

  /** Returns the name, or else the address. No two servers of a ring have the same label. */
  public String label() {
    return name != null ? name : address();
  }
}
