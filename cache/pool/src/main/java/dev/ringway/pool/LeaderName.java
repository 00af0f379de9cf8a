package dev.ringway.pool;

import dev.ringway.ring.Server;
import dev.ringway.transport.Address;
import java.util.UUID;

/** A leader's name in the ring state, {@code id@host:port}, by which parties find its handover. */
public final class LeaderName {
  private static final int ID_LENGTH = 8;

  private LeaderName() {}

  public static String unique(Address.Tcp handover) {
    return UUID.randomUUID().toString().substring(0, ID_LENGTH)
        + "@"
        + handover.host()
        + ":"
        + handover.port();
  }

  static Server handoverOf(String name) {
    int colon = name.lastIndexOf(':');
    String host = name.substring(name.indexOf('@') + 1, colon);
    return new Server(
        host,
        Integer.parseInt(name.substring(colon + 1)),
        1,
        "handover at " + host + name.substring(colon));
  }
}
