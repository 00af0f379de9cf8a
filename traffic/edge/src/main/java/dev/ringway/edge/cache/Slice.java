package dev.ringway.edge.cache;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Passes on one span of a body, to a client that gets its head from elsewhere. */
class Slice extends ForwardingSink {
  private static final Failure SHORT =
      Failure.Kind.PERHAPS_SENT.because("the body ended before the part that was needed");

  final long from;

  /** The position after the span's last byte, or {@link Portion#UNKNOWN}. */
  long to;

  /** Where in the whole body the origin's next byte is. */
  long position;

  private Flow source = Flow.NONE;
  private boolean over;

  Slice(ResponseSink client, long from, long to) {
    super(client);
    this.from = from;
    this.to = to;
  }

  @Override
  public void attach(Flow flow) {
    source = flow;
    if (over) {
      flow.cancel();
    } else {
      next.attach(flow);
    }
  }

  @Override
  public void interim(HttpResponseStatus status, HttpHeaders headers) {}

  @Override
  public void unframed() {
    if (to == Portion.UNKNOWN) {
      abort(Failure.Kind.PERHAPS_SENT.because("the body's end could not be told from a break"));
    }
  }

  @Override
  public void chunk(ByteBuf bytes) {
    long start = Math.max(position, from);
    long end = Math.min(position + bytes.readableBytes(), to);
    long skipped = start - position;
    position += bytes.readableBytes();
    if (over || start >= end) {
      bytes.release();
      return;
    }
    next.chunk(bytes.skipBytes((int) skipped).readSlice((int) (end - start)));
    if (end == to) {
      end(EmptyHttpHeaders.INSTANCE);
    }
  }

  @Override
  public void end(HttpHeaders trailers) {
    if (position < (to == Portion.UNKNOWN ? from : to)) {
      abort(SHORT);
    } else if (!over) {
      over = true;
      source.cancel();
      next.end(EmptyHttpHeaders.INSTANCE);
    }
  }

  @Override
  public void abort(Failure failure) {
    if (!over) {
      over = true;
      source.cancel();
      next.abort(failure);
    }
  }
}
