package dev.ringway.edge.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Passes everything on, for a layer to override. A ready response comes through in parts. */
public class ForwardingSink implements ResponseSink {
  protected final ResponseSink next;

  public ForwardingSink(ResponseSink next) {
    this.next = next;
  }

  @Override
  public void attach(Flow source) {
    next.attach(source);
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders headers) {
    next.interim(status, headers);
  }

  @Override
  public void unframed() {
    next.unframed();
  }

  @Override
  public void head(HttpResponseStatus status, HttpHeaders headers) {
    next.head(status, headers);
  }

  @Override
  public void chunk(ByteBuf bytes) {
    next.chunk(bytes);
  }

  @Override
  public void end(HttpHeaders trailers) {
    next.end(trailers);
  }

  @Override
  public void abort(Failure failure) {
    next.abort(failure);
  }
}
