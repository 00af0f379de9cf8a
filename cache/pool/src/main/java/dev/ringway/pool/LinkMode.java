package dev.ringway.pool;

import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.RespVersion;

/**
 * What all requests on one connection have in common. A connection takes its mode before its first
 * request and keeps it, so no request can run in the wrong database.
 *
 * @param database a database of the servers, or 0 for the pool's own
 */
public record LinkMode(Protocol protocol, int database, RespVersion version) {
  /** The pool's own database, and RESP2 if it is RESP. */
  public static LinkMode of(Protocol protocol) {
    return new LinkMode(protocol, 0, RespVersion.RESP2);
  }

  public LinkMode inDatabase(int other) {
    return new LinkMode(protocol, other, version);
  }
}
