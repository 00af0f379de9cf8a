package dev.ringway.transport;

import java.nio.file.Path;

/** Where a socket listens or connects. */
public sealed interface Address {
  /** A TCP port that only this machine can reach. */
  static Tcp loopback(int port) {
    return new Tcp("127.0.0.1", port);
  }

  /** Whether it is plain, without a lookup, that only this machine can reach it. */
  default boolean isLocal() {
    return !(this instanceof Tcp tcp)
        || tcp.host().matches("(?i)localhost|127(\\.\\d{1,3}){3}|[0:]*:0*1");
  }

  /** A host name or IP address, and a port. A listener on port 0 takes any free one. */
  record Tcp(String host, int port) implements Address {
    public Tcp {
      if (host.isBlank()) {
        throw new IllegalArgumentException("the host is blank; write it as HOST:PORT");
      }
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("port " + port + " does not exist; use 1 to 65535");
      }
    }

    @Override
    public String toString() {
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  /** The file of a unix socket. */
  record Unix(Path path) implements Address {
    @Override
    public String toString() {
      return path.toString();
    }
  }
}
