package dev.ringway.testkit.history;

/** A loopback port where clients enter, and the protocol that they speak there. */
public record Door(Protocol protocol, int port) {
  public enum Protocol {
    MEMCACHED,
    RESP
  }

  public static Door memcached(int port) {
    return new Door(Protocol.MEMCACHED, port);
  }

  public static Door resp(int port) {
    return new Door(Protocol.RESP, port);
  }

  @Override
  public String toString() {
    return protocol + " port " + port;
  }
}
