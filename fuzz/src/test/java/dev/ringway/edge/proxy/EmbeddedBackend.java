package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Address;
import dev.ringway.transport.EmbeddedLoop;
import dev.ringway.transport.EmbeddedSocket;

/** Passes a request on as the proxy does, over a connection that has no socket. */
public final class EmbeddedBackend {
  private static final Upstream NEVER_DIALLED = new Upstream(Address.loopback(0), null);

  private EmbeddedBackend() {}

  /** Returns the backend's end. It must say something before it hangs up. */
  public static EmbeddedSocket call(
      EmbeddedLoop loop, Forwarding forwarding, Request request, ResponseSink response) {
    Pool pool = new Pool(new Watch(loop.loop()));
    EmbeddedSocket backend = loop.open(new BackendConnection(pool, NEVER_DIALLED, pool::giveBack));
    Request sent = request.with(request.authority(), forwarding.inbound(request));
    new Call(pool, NEVER_DIALLED, Timeouts.DEFAULT, sent, response).start();
    return backend;
  }
}
