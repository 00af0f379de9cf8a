package dev.ringway.transport;

import org.jspecify.annotations.Nullable;

/**
 * How to listen on one address.
 *
 * @param backlog connections that may wait to be accepted
 * @param maxConnections open connections; one more is told so and closed
 * @param reusePort lets other processes listen on the same port
 * @param keepAlive turns on TCP keep-alive for accepted connections
 * @param socketPermissions the mode of a unix socket's file, such as 0660; 0 leaves it to the umask
 * @param tls null for connections in the clear
 */
public record ListenSettings(
    Address address,
    int backlog,
    int maxConnections,
    boolean reusePort,
    boolean keepAlive,
    int socketPermissions,
    @Nullable ServerTls tls) {
  public static final int DEFAULT_BACKLOG = 4096;
  public static final int DEFAULT_MAX_CONNECTIONS = 65_536;

  public ListenSettings {
    if (backlog < 1) {
      throw new IllegalArgumentException("the backlog is " + backlog + "; use 1 or more");
    }
    if (maxConnections < 1) {
      throw new IllegalArgumentException(
          "the connection limit is " + maxConnections + "; use 1 or more");
    }
    if (socketPermissions < 0 || socketPermissions > 0777) {
      throw new IllegalArgumentException(
          "socket permissions are %o; use an octal mode up to 0777".formatted(socketPermissions));
    }
  }

  /** Without TLS. */
  public ListenSettings(
      Address address,
      int backlog,
      int maxConnections,
      boolean reusePort,
      boolean keepAlive,
      int socketPermissions) {
    this(address, backlog, maxConnections, reusePort, keepAlive, socketPermissions, null);
  }

  public ListenSettings withSocketPermissions(int mode) {
    return new ListenSettings(address, backlog, maxConnections, reusePort, keepAlive, mode, tls);
  }

  public ListenSettings withTls(@Nullable ServerTls newTls) {
    return new ListenSettings(
        address, backlog, maxConnections, reusePort, keepAlive, socketPermissions, newTls);
  }

  /** The defaults for an address. */
  public static ListenSettings on(Address address) {
    return new ListenSettings(address, DEFAULT_BACKLOG, DEFAULT_MAX_CONNECTIONS, false, true, 0);
  }
}
