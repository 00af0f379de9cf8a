package dev.ringway.router;

import dev.ringway.pool.LinkMode;
import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedCommand;
import dev.ringway.protocol.MemcachedConversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Routing;
import org.jspecify.annotations.Nullable;

/** Routing for memcached's protocols. */
final class MemcachedDialect implements Dialect<MemcachedRequest> {

  /** memcached hangs up on a line that passes 1 KiB between two reads, unless it is a get. */
  private static final int KEYS_PER_TOUCHING_READ = 3;

  @Override
  public Protocol protocol() {
    return Protocol.MEMCACHED;
  }

  @Override
  public MemcachedRequest newRequest() {
    return new MemcachedRequest();
  }

  @Override
  public Caller<MemcachedRequest> newCaller(Switchboard<MemcachedRequest> board) {
    return new Caller<>(
        new MemcachedConversation(
            board.service().stats(), board.service().credentials(), Request.MAX_VALUE_BYTES),
        board.dispatcher(LinkMode.of(protocol())));
  }

  @Override
  public @Nullable Message missOf(MemcachedRequest request) {
    if (request.routing() == Routing.SPLIT_VALUES) {
      return Status.END;
    }
    return request.command() == MemcachedCommand.MG && !request.meta().has('N') ? Status.EN : null;
  }

  @Override
  public Lookup lookupOf(MemcachedRequest request) {
    return Lookup.of(request);
  }

  @Override
  public int keysPerPart(MemcachedRequest request) {
    return request.keyArgument(0) == 1 ? Integer.MAX_VALUE : KEYS_PER_TOUCHING_READ;
  }

  @Override
  public void writePart(MemcachedRequest request, Part part, Output out) {
    request.writeWords(request.keyArgument(0), out);
    part.writeKeys(request, out);
    out.endLine();
  }

  @Override
  public void writeForAll(MemcachedRequest request, Output out) {
    request.writeTo(out);
  }

  /** A server leaves its misses out, so a part's next value may belong to a later key. */
  @Override
  public void joinValues(Scatter<MemcachedRequest> scatter, Output out) {
    for (int key = 0; key < scatter.keys(); key++) {
      Part part = scatter.partOf(key);
      if (part.hasElement() && (part.isFull() || scatter.isNextValueOf(part, key))) {
        part.writeElement(out);
      }
    }
    Status.END.writeTo(out);
  }
}
