package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Hops;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a head back for a moment: until the body begins, or until a small one is whole. If the
 * backend dies meanwhile the client has seen nothing, and another backend can be asked.
 */
final class Holdback extends ForwardingSink {
  private static final int SMALL_BYTES = 64 << 10;
  private static final int MAX_CHUNKS = 32;
  private static final int MAX_TICKS = 2;

  private final List<ByteBuf> chunks = new ArrayList<>(2);
  private HttpResponseStatus status = HttpResponseStatus.OK;
  private @Nullable HttpHeaders headers;
  private boolean isSmall;
  private int ticks;

  Holdback(ResponseSink next) {
    super(next);
  }

  @Override
  public void head(HttpResponseStatus newStatus, HttpHeaders newHeaders) {
    status = newStatus;
    headers = newHeaders;
    long length = Hops.lengthOf(newHeaders);
    isSmall = length >= 0 && length <= SMALL_BYTES;
  }

  @Override
  public void chunk(ByteBuf bytes) {
    if (headers != null && isSmall && chunks.size() < MAX_CHUNKS) {
      chunks.add(bytes);
    } else {
      letGo();
      next.chunk(bytes);
    }
  }

  @Override
  public void end(HttpHeaders trailers) {
    letGo();
    next.end(trailers);
  }

  @Override
  public void abort(Failure failure) {
    discard();
    next.abort(failure);
  }

  void tick() {
    if (headers != null && ++ticks >= MAX_TICKS) {
      letGo();
    }
  }

  void letGo() {
    HttpHeaders held = headers;
    if (held != null) {
      headers = null;
      next.head(status, held);
      while (!chunks.isEmpty()) {
        next.chunk(chunks.remove(0));
      }
    }
  }

  void discard() {
    headers = null;
    chunks.forEach(ByteBuf::release);
    chunks.clear();
  }
}
