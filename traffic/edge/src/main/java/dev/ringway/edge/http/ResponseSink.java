package dev.ringway.edge.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;

/**
 * Takes one response: {@code interim* (head chunk* end | ready)}, or {@code abort} at any point. A
 * client is shown an abort before the head as an error page, and one after it as a broken stream.
 */
public interface ResponseSink extends BodySink {
  /** A 1xx response other than 100 and 101, such as early hints. */
  void interim(HttpResponseStatus status, HttpHeaders headers);

  /** Comes before the head of a body that ends only by closing, and so may be cut off unseen. */
  default void unframed() {}

  /**
   * After a 101, or a 2xx to CONNECT, the two bodies are the two directions of a tunnel. Chunks of
   * a response that cannot have a body (to HEAD, 204, 304) are dropped.
   */
  void head(HttpResponseStatus status, HttpHeaders headers);

  /**
   * A whole response as HTTP/1.1 sends it, so that it can go to the socket as it is: the status
   * line, the headers with {@code Content-Length}, the empty line, and the body unless the response
   * cannot have one. {@link Heads} writes such a head. The sink releases the buffer.
   *
   * @param headBytes the length up to and including the empty line
   */
  default void ready(ByteBuf message, int headBytes) {
    ByteBuf head = message.readSlice(headBytes);
    head(Heads.readStatus(head), Heads.readHeaders(head));
    chunk(message);
    end(EmptyHttpHeaders.INSTANCE);
  }
}
