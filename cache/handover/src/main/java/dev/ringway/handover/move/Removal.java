package dev.ringway.handover.move;

import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;

/** Deletes a leftover; on memcached by CAS, so that a late delete spares a newer value. */
final class Removal extends Job {
  private final Key key;
  private final ServerLink server;
  private final Protocol protocol;
  private boolean isDeleting;

  Removal(Jobs jobs, Key key, ServerLink server, Protocol protocol) {
    super(jobs);
    this.key = key;
    this.server = server;
    this.protocol = protocol;
  }

  @Override
  void start() {
    isDeleting = protocol == Protocol.RESP;
    server.ask(
        isDeleting
            ? out -> RespMove.begin(2, "UNLINK", key, out)
            : out -> Meta.write("mg", key, "c u", out),
        this);
  }

  @Override
  void proceed(Reply reply) {
    Meta meta = new Meta(reply);
    if (meta.is("EX")) {
      start();
    } else if (isDeleting || !meta.is("HD")) {
      succeed(isDeleting ? 1 : 0);
    } else {
      isDeleting = true;
      server.ask(out -> Meta.write("md", key, "C" + meta.flag('c'), out), this);
    }
  }
}
