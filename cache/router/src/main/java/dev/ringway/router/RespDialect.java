package dev.ringway.router;

import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespVersion;
import org.jspecify.annotations.Nullable;

/** Routing for RESP. */
final class RespDialect implements Dialect<RespRequest> {
  private final Message nil;
  private final boolean hasAllDatabases;

  RespDialect(RespVersion version, boolean hasAllDatabases) {
    nil = version::nil;
    this.hasAllDatabases = hasAllDatabases;
  }

  @Override
  public Protocol protocol() {
    return Protocol.RESP;
  }

  @Override
  public RespRequest newRequest() {
    return new RespRequest();
  }

  @Override
  public Caller<RespRequest> newCaller(Switchboard<RespRequest> board) {
    RespClient client = new RespClient(board);
    return new Caller<>(client.conversation(), client);
  }

  @Override
  public Dialect<RespRequest> in(LinkMode mode, Service service) {
    return new RespDialect(mode.version(), service.databases() > 1);
  }

  @Override
  public @Nullable Message missOf(RespRequest request) {
    return request.command() == RespCommand.GET ? nil : null;
  }

  @Override
  public Lookup lookupOf(RespRequest request) {
    return Lookup.of(request);
  }

  @Override
  public int keysPerPart(RespRequest request) {
    return Integer.MAX_VALUE;
  }

  @Override
  public void writePart(RespRequest request, Part part, Output out) {
    Resp.array(out, 1 + part.keys() * request.keyStep());
    request.writeBulks(0, 1, out);
    for (int i = 0; i < part.keys(); i++) {
      request.writeBulks(request.keyArgument(part.key(i)), request.keyStep(), out);
    }
  }

  /** FLUSHALL must leave alone the databases that are not the pool's. */
  @Override
  public void writeForAll(RespRequest request, Output out) {
    if (request.command() != RespCommand.FLUSHALL || hasAllDatabases) {
      request.writeTo(out);
      return;
    }
    Resp.array(out, request.arguments());
    Resp.bulk(out, RespCommand.FLUSHDB.name());
    request.writeBulks(1, request.arguments() - 1, out);
  }

  @Override
  public void joinValues(Scatter<RespRequest> scatter, Output out) {
    Resp.array(out, scatter.keys());
    for (int key = 0; key < scatter.keys(); key++) {
      Part part = scatter.partOf(key);
      if (part.hasElement()) {
        part.writeElement(out);
      } else {
        nil.writeTo(out);
      }
    }
  }
}
