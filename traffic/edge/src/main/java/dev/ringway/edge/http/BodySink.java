package dev.ringway.edge.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;

/** Takes a body as it arrives. Nothing needs flushing. */
public interface BodySink {
  /**
   * Gives the sink its hold on a source that does not finish at once. A later call replaces an
   * earlier one. A sink that is already full or gone pauses or cancels the flow in this call.
   */
  void attach(Flow source);

  /** The sink releases the buffer. */
  void chunk(ByteBuf bytes);

  /** The body is whole. The trailers are mostly {@code EmptyHttpHeaders.INSTANCE}. */
  void end(HttpHeaders trailers);

  void abort(Failure failure);
}
