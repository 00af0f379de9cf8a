package dev.ringway.handover.move;

import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;

/** Moves a key of any type by DUMP and RESTORE, which never overwrites. */
final class RespMove extends Job {

  /** The lowest limit on a request that Redis can be given. */
  private static final long LARGE_BYTES = 1 << 20;

  private enum Awaited {
    EXPIRY,
    VALUE,
    COPY,
    DELETE
  }

  private final Key key;
  private final ServerLink source;
  private final String destination;
  private Awaited awaited = Awaited.EXPIRY;
  private long millisLeft;
  private long bytes;

  RespMove(Jobs jobs, Key key, ServerLink source, String destination) {
    super(jobs);
    this.key = key;
    this.source = source;
    this.destination = destination;
  }

  @Override
  Key movedKey() {
    return key;
  }

  @Override
  void start() {
    source.ask(out -> begin(2, "PTTL", key, out), this);
    source.ask(out -> begin(2, "DUMP", key, out), this);
  }

  @Override
  void proceed(Reply reply) {
    switch (awaited) {
      case EXPIRY -> {
        millisLeft = reply.integer();
        awaited = Awaited.VALUE;
      }
      case VALUE -> copy(reply);
      case COPY -> delete();
      case DELETE -> succeed(bytes);
    }
  }

  private void copy(Reply dump) {
    if (!new RespReader(dump).nextBulk()) {
      succeed(0);
      return;
    }
    bytes = dump.length();
    awaited = Awaited.COPY;
    ServerLink link =
        bytes < LARGE_BYTES
            ? jobs.link(destination, key.database())
            : jobs.linkForLargeCopies(destination, key.database());
    link.ask(
        out -> {
          begin(4, "RESTORE", key, out);
          Resp.bulk(out, Resp.lifeToRestore(millisLeft));
          dump.writeTo(out);
        },
        this);
  }

  @Override
  void refused(Reply error) {
    if (awaited == Awaited.COPY && error.toString().startsWith("-BUSYKEY")) {
      // An earlier move got as far as the copy.
      delete();
    } else {
      super.refused(error);
    }
  }

  @Override
  String explain(String reason) {
    return bytes < LARGE_BYTES
        ? reason
        : "a key of %d bytes cannot move (%s); check proto-max-bulk-len and the pool's timeout"
            .formatted(bytes, reason);
  }

  private void delete() {
    awaited = Awaited.DELETE;
    source.ask(out -> begin(2, "UNLINK", key, out), this);
  }

  static void begin(int arguments, String command, Key key, Output out) {
    Resp.array(out, arguments);
    Resp.bulk(out, command);
    Resp.bulk(out, key.bytes(), 0, key.bytes().length);
  }
}
