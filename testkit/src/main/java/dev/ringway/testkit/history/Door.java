package dev.ringway.testkit.history;

/** A loopback port where clients enter, the protocol that they speak and their database. */
public record Door(Protocol protocol, int port, int database) {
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

  public Door(Protocol protocol, int port) {
    this(protocol, port, 0);
  }

  public static Door memcached(int port) {
    return new Door(Protocol.MEMCACHED, port);
  }

  public static Door resp(int port) {
    return new Door(Protocol.RESP, port);
  }

  @Override
  public String toString() {
    return protocol + " port " + port + (database == 0 ? "" : " database " + database);
  }
}
