package dev.ringway.router;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Statistics;
import org.jspecify.annotations.Nullable;

/** Routing for RESP. */
final class RespDialect implements Dialect<RespRequest> {

  @Override
  public Protocol protocol() {
    return Protocol.RESP;
  }

  @Override
  public RespRequest newRequest() {
    return new RespRequest();
  }

  @Override
  public Conversation<RespRequest> newConversation(Statistics stats, PoolSettings pool) {
    return new RespConversation(stats, pool.password(), Request.MAX_VALUE_BYTES);
  }

  @Override
  public @Nullable Message missOf(RespRequest request) {
    return request.command() == RespCommand.GET ? Resp::nil : null;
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

  /** A client sees one database, so its FLUSHALL must leave the servers' others alone. */
  @Override
  public void writeForAll(RespRequest request, Output out) {
    if (request.command() != RespCommand.FLUSHALL) {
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
        Resp.nil(out);
      }
    }
  }
}
