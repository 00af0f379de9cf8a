package dev.ringway.pool;

import dev.ringway.protocol.Request;
import dev.ringway.ring.Ring;

/**
 * One thread's links to the servers of a pool, in one protocol. A key always takes the same link,
 * so the requests for it reach its server in the order in which they were sent.
 */
public final class Lane {
  private final Ring ring;
  private final ServerLink[] links;

  Lane(Ring ring, ServerLink[] links) {
    this.ring = ring;
    this.links = links;
  }

  public int servers() {
    return links.length;
  }

  /** The index of the server that owns the key in this argument. */
  public int ownerOf(Request request, int argument) {
    return ring.ownerOf(request.bytes(), request.offset(argument), request.length(argument));
  }

  public ServerLink link(int server) {
    return links[server];
  }

  /** Call it on the lane's loop. */
  public void close() {
    for (ServerLink link : links) {
      link.close();
    }
  }
}
