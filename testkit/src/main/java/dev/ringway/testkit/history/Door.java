package dev.ringway.testkit.history;

import dev.ringway.testkit.Wire;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where clients enter, the protocol that they speak and their database.
 *
 * @param socket a unix socket, or null for the loopback port
 */
public record Door(Protocol protocol, int port, @Nullable Path socket, int database) {
  public enum Protocol {
    MEMCACHED,
    RESP,
    RESP3
  }

  public Door {
    if (protocol == Protocol.MEMCACHED && database != 0) {
      throw new IllegalArgumentException("memcached has no database " + database + "; use 0");
    }
  }

  public Door(Protocol protocol, Path socket, int database) {
    this(protocol, 0, socket, database);
  }

  public Door(Protocol protocol, int port, int database) {
    this(protocol, port, null, database);
  }

  public Door(Protocol protocol, int port) {
    this(protocol, port, 0);
  }

  public static Door memcached(int port) {
    return new Door(Protocol.MEMCACHED, port);
  }

  public static Door resp(int port) {
    return new Door(Protocol.RESP, port);
  }

  public Wire open() {
    return socket == null ? Wire.to(port) : Wire.to(socket);
  }

  @Override
  public String toString() {
    String place = socket == null ? "port " + port : "at " + socket.getFileName();
    return protocol + " " + place + (database == 0 ? "" : " database " + database);
  }
}
